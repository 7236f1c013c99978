// A game in play: its board, and what every board has around it.

import { drawBoard, drawGraph, promptOf } from "./boards.js";
import { button, capitalised, h, keyButton } from "./dom.js";

/** @typedef {import("./types.js").Play} Play */
/** @typedef {import("./dom.js").Child} Child */

// The actions that get a button below the board, if the page offers them, in this order.
const FOR_PLAYERS = {
  undo: "Take back",
  chains: "Chains",
  talk: "Talk",
  sit: "Sit it out",
  auto: "Autopilot",
  hint: "Hint",
  quit: "Quit",
};
export const UNFOLD = "unfold"; // an action that the hall never hears of
const HOUSE = "M3 12l9-8 9 8M6 10v10h12V10";
const FOR_ONLOOKERS = {
  back: "Step back",
  pause: "Pause or play",
  forward: "Step on",
  slower: "Slower",
  faster: "Faster",
  quit: "Leave",
};

/**
 * @param {Play} play
 * @param {Child} card a question or a result, if there is one
 */
export function drawPlay(play, card) {
  const { board } = play;
  const usual = Object.entries(play.onlooker ? FOR_ONLOOKERS : FOR_PLAYERS);
  const labels = play.buttons.length ? play.buttons.map(({ action, label }) => [action, label]) : usual;
  const offered = labels.filter(([action]) => play.actions.includes(action));
  // On a short screen the board needs their room, unless they are what the page is for.
  const canFold = !play.onlooker && !play.buttons.length && offered.length > 0;
  const controls = offered.map(([action, label]) => keyButton(action, label, play.keys));
  const isPlayable = !play.onlooker && !card && play.actions.length > 0;
  return h(
    "main.play",
    { key: board.game, class: `${board.game} ${card ? "asking" : ""}`, tabindex: -1, "data-focus": true },
    drawHeader(play, canFold && !card),
    drawBoard(play),
    h(
      "div.side",
      {},
      h(
        "div.words",
        { class: play.note && "noted" },
        h("p.status", {}, play.caption || (isPlayable && promptOf(play)) || board.status),
        play.status && drawMatchStatus(play),
        play.talk.map((line) => h("p.accent", { class: play.status && "said" }, line)),
        play.note && h("p.prize", {}, play.note),
      ),
      play.progress && drawScrubber(play.progress, drawGraph(play)),
      card,
      !card && h("div.buttons.controls", { key: "controls", class: canFold && "folds" }, controls),
    ),
  );
}

/**
 * @param {Play} play
 * @param {boolean} canFold
 */
function drawHeader({ board, tag, actions }, canFold) {
  const facts = board.facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  const house = h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: HOUSE }));
  const title = [capitalised(board.game), " ", tag && h("mark", {}, tag), h("small", {}, board.about)];
  return h(
    "header",
    {},
    h("button.quiet.home", { type: "button", "data-place": "/", "aria-label": "Home" }, house),
    h("div.titles", {}, h("h1", {}, title), facts.length > 0 && h("dl.facts", {}, facts)),
    actions.includes("help") && button("help", "?", { key: "help", class: "quiet", "aria-label": "Help" }),
    canFold && button(UNFOLD, "⋯", { key: UNFOLD, class: "quiet unfold", "aria-label": "More buttons" }),
  );
}

/** @param {Play} play */
function drawMatchStatus(play) {
  const countdown = play.seconds_left !== null && [" · ", h("b.countdown", { role: "timer" })];
  return h("p.faint.match", { key: "match" }, play.status, countdown);
}

/**
 * @param {[number, number]} progress the index, and the last one
 * @param {Child} graph
 */
function drawScrubber([index, last], graph) {
  const slider = h("input", { type: "range", min: 0, max: last, value: index, "aria-label": "Move" });
  return h("div.scrubber", { key: "scrubber" }, graph, slider);
}
