// A game's board is drawn by the script in boards/ that has the game's name.

import { h } from "./dom.js";

/** @typedef {import("./types.js").Play} Play */
/**
 * @typedef {object} BoardScript
 * @property {(board: any, play: Play) => import("./dom.js").Child} draw
 * @property {(board: any) => import("./dom.js").Child} [drawGraph] of the whole game, above the slider
 * @property {(keys: Play["keys"]) => string[]} [teach] the sentences of its card, for this device
 * @property {(board: any, keys: Play["keys"]) => string} [prompt] what to do now, in words for this device
 * @property {(root: HTMLElement) => void} [listen] called once, for taps and swipes that are on no button
 */

/** @type {Map<string, BoardScript>} */
const scripts = new Map();

/** @param {string} game */
export function hasBoard(game) {
  return scripts.has(game);
}

/**
 * @param {string} game
 * @param {HTMLElement} root
 */
export async function loadBoard(game, root) {
  const script = await import(`./boards/${game}.js`);
  if (scripts.has(game)) return; // another page has asked for it meanwhile
  scripts.set(game, script);
  script.listen?.(root);
}

/** @param {Play} play one whose board has been loaded */
export function drawBoard(play) {
  const { board } = play;
  return h("div.board", { key: "board", class: board.game }, scripts.get(board.game)?.draw(board, play));
}

/** @param {Play} play one whose board has been loaded */
export function drawGraph({ board }) {
  return scripts.get(board.game)?.drawGraph?.(board);
}

/** @param {Play} play one whose board has been loaded */
export function teachingOf({ board, keys }) {
  return scripts.get(board.game)?.teach?.(keys) ?? [];
}

/** @param {Play} play one whose board has been loaded */
export function promptOf({ board, keys }) {
  return scripts.get(board.game)?.prompt?.(board, keys) ?? "";
}
