// What the hall sends, as web/pages.py and each game's `describe` make it. No browser loads this file.

/** @typedef {[number, number]} Cell */
/** @typedef {{ about: string, facts: [string, string | number][], status: string, news: string }} AnyBoard */

/**
 * @typedef {AnyBoard & {
 *   game: "dots", rows: number, cols: number, turn: number | null, cursor: string,
 *   players: { name: string, initial: string, score: number, tone: string }[],
 *   lines: [move: string, name: string, state: string][],
 *   boxes: [row: number, col: number, seat: number][],
 *   chains: [row: number, col: number, text: string, isLong: boolean][],
 * }} DotsBoard
 * @typedef {AnyBoard & {
 *   game: "hangman", energy: number, gentle: boolean, solved: boolean, state: string, tone: string, spoken: string, clue: string,
 *   tiles: [text: string, state: string][],
 *   letters: [letter: string, label: string, state: string][],
 *   awards: [kind: string, amount: number, number: number][],
 *   past: [word: string, fate: string][],
 * }} HangmanBoard
 * @typedef {AnyBoard & {
 *   game: "robots", rows: number, cols: number, player: Cell, robots: Cell[], heaps: Cell[], crashes: Cell[],
 *   safe: Record<string, Cell>, charges: number, free: boolean, eaten: boolean, cleared: boolean, hint: string,
 * }} RobotsBoard
 * @typedef {AnyBoard & {
 *   game: "worm", rows: number, cols: number, classic: boolean, body: Cell[], food: Cell | null, number: number,
 *   heading: string, steps: number, interval: number, paused: boolean, tone: string,
 * }} WormBoard
 */

/**
 * @typedef {{ action: string, label: string, keys: string[] }} Offer
 * @typedef {{ title: string, heading: string[], rows: (string | number | number[])[][], mine: number | null }} Table
 * @typedef {{
 *   action: string, label: string, detail: string, key: string, setting: string, gap: boolean, more: string,
 *   needs_keys: boolean,
 * }} Entry
 * @typedef {{ actions: string[] }} AnyPage
 * @typedef {AnyPage & { kind: "menu", title: string, entries: Entry[], logo: string, footer: string, empty: string }} Menu
 * @typedef {AnyPage & {
 *   kind: "text", title: string, text: string, offers: Offer[], share: boolean, link: string, qr: string[],
 * }} Text
 * @typedef {AnyPage & {
 *   kind: "question", prompt: string, offer: string, limit: number, explanation: string, hidden: boolean,
 * }} Question
 * @typedef {AnyPage & { kind: "help", title: string, text: string, keys: [string, string][] }} Help
 * @typedef {AnyPage & { kind: "key", text: string }} KeyRequest
 * @typedef {AnyPage & {
 *   kind: "play", board: DotsBoard | HangmanBoard | RobotsBoard | WormBoard, onlooker: boolean, note: string,
 *   caption: string, talk: string[], tag: string, marks: Record<string, string>, chart: (number | null)[] | null,
 *   progress: [number, number] | null, question: Text | Question | null,
 * }} Play
 * @typedef {AnyPage & {
 *   kind: "ending", play: Play, headline: string, remarks: string[], tables: Table[], won: boolean, offers: Offer[],
 * }} Ending
 * @typedef {AnyPage & {
 *   kind: "scoreboard", games: string[], game: number, tabs: string[], tab: number, table: Table,
 *   replays: boolean, dated: boolean,
 * }} Scoreboard
 * @typedef {Menu | Text | Question | Help | KeyRequest | Play | Ending | Scoreboard} Page
 * @typedef {{ text: string, place: string }} Notice
 * @typedef {Page & { place: string, theme: string, notice?: Notice, tune: [number, number][] | null }} SentPage
 * @typedef {SentPage | { kind: "named" } | { kind: "lost" } | { kind: "gone", text: string }} Message
 */

export {};
