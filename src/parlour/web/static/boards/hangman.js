// The board of hangman.

import { isTouch } from "../device.js";
import { button, capitalised, h, keyButton } from "../dom.js";

/** @typedef {import("../types.js").HangmanBoard} HangmanBoard */
/** @typedef {import("../types.js").Play} Play */

// One part for each point of energy. The first three are timber.
const GALLOWS = [
  "M8 96h64",
  "M22 96V6",
  "M22 6h44M22 24L40 6",
  "M66 6v14",
  "M66 20a10 10 0 1 0 .01 0",
  "M66 40v26",
  "M66 46L54 58",
  "M66 46l12 12",
  "M66 66L56 84",
  "M66 66l10 18",
];
const TIMBER = 3;
const TONES = ["foe", "prize", "good", "you", "accent"];
const LOW_ENERGY = 3;

/**
 * @param {HangmanBoard} board
 * @param {Play} play
 */
export function draw(board, play) {
  const isSolved = board.solved && play.actions.includes("next");
  const lost = GALLOWS.length - board.energy;
  return [
    h(
      "div.scene",
      {},
      h(
        "svg.picture",
        { viewBox: "0 0 100 100", "aria-hidden": "true" },
        board.gentle ? balloons(lost) : gallows(lost),
      ),
      h("div.gauges", {}, drawEnergy(board.energy), h("ul.awards", {}, board.awards.map(drawAward))),
    ),
    h(
      "div.word",
      { class: board.tone },
      h("b.state", {}, board.state),
      drawTiles(board),
      board.clue && h("p", {}, board.clue),
    ),
    isSolved && keyButton("next", "Next word", play.keys, { key: "next", class: "primary" }),
    board.past.length > 0 && h("ul.past", {}, board.past.map(drawPastWord)),
    board.paused && keyButton("pause", "Go on", play.keys, { key: "go on", class: "primary" }),
    !board.solved && !board.paused && drawKeyboard(board, play),
  ];
}

export function teach() {
  return [
    `${isTouch ? "Tap" : "Type"} letters to guess the word. A wrong one costs energy, and at zero the game ends.`,
    "Three right letters in a row start a chain, in which each pays more than the last. " +
      "The dashed letters are already in the word: play them first.",
    "A solved word pays its letters times your energy. Then comes the next.",
  ];
}

/**
 * @param {HangmanBoard} board
 * @param {Play} play
 */
function drawKeyboard(board, play) {
  const keys = board.letters.map(([letter, label, state]) =>
    button(`type ${letter}`, label, { class: state, disabled: !play.actions.includes(`type ${letter}`) }),
  );
  const rows = board.keyboard.map((length) => h("div", {}, keys.splice(0, length)));
  return h("div.letters", { key: "letters", style: `--across: ${Math.max(10, ...board.keyboard)}` }, rows);
}

/** @param {number} lost */
function gallows(lost) {
  return GALLOWS.map((d, part) => {
    if (part >= lost) return part < TIMBER && h("path.ghost", { d });
    if (part < TIMBER) return h("path.part.prize", { d, pathLength: 1 });
    return h("path.part", { d, pathLength: 1, class: lost === GALLOWS.length && "foe" });
  });
}

/** @param {number} lost */
function balloons(lost) {
  return GALLOWS.map((_, number) => {
    const x = 12 + 19 * (number % 5);
    const y = number < 5 ? 16 : 38;
    return h(
      "g.balloon",
      { class: `${TONES[(number * 2) % TONES.length]} ${number < lost ? "gone" : ""}` },
      h("path", { d: `M${x} ${y}L50 98` }),
      h("ellipse", { cx: x, cy: y, rx: 9, ry: 11 }),
    );
  });
}

/** @param {number} energy */
function drawEnergy(energy) {
  const cells = GALLOWS.map((_, cell) => h("i", { class: cell < energy && "full" }));
  return h(
    "div.energy",
    { class: energy > LOW_ENERGY ? "good" : "foe" },
    h("b", {}, `Energy ${energy}`),
    h("div", {}, cells),
  );
}

/** @param {HangmanBoard["awards"][0]} award */
function drawAward([kind, amount, number]) {
  return h(
    "li",
    { key: number, class: kind === "energy" ? "good" : "prize" },
    `${capitalised(kind)} +${amount}`,
  );
}

/**
 * Each word of a phrase is a group, so that a line breaks between words where it can.
 * @param {HangmanBoard} board
 */
function drawTiles({ tiles, spoken }) {
  /** @type {import("../dom.js").Tree[][]} */
  const words = [[]];
  for (const [text, state] of tiles) {
    if (text === " ") words.push([]);
    else words.at(-1)?.push(h("span", { class: state }, text));
  }
  // Many words need as small a size as one long word does.
  const longest = Math.max(tiles.length / 2, ...words.map((word) => word.length));
  const groups = words.map((word) => h("div", {}, word));
  return h(
    "div.tiles",
    { role: "img", "aria-label": spoken, dir: "auto", style: `--longest: ${longest}` },
    groups,
  );
}

/** @param {HangmanBoard["past"][0]} past */
function drawPastWord([word, fate]) {
  return h("li", {}, h("b", {}, word), ` ${fate}`);
}
