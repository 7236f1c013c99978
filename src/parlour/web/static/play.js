// A game in play: its board, and what every board has around it.

import { drawBoard, drawGraph } from "./boards.js";
import { button, capitalised, h } from "./dom.js";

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
  help: "Help",
  quit: "Quit",
};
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
  const facts = board.facts.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  const usual = Object.entries(play.onlooker ? FOR_ONLOOKERS : FOR_PLAYERS);
  const labels = play.buttons.length ? play.buttons.map(({ action, label }) => [action, label]) : usual;
  const offered = labels.filter(([action]) => play.actions.includes(action));
  return h(
    "main.play",
    { key: board.game, class: `${board.game} ${card ? "asking" : ""}`, tabindex: -1, "data-focus": true },
    h(
      "header",
      {},
      h(
        "h1",
        {},
        capitalised(board.game),
        " ",
        h("small", {}, board.about),
        play.tag && h("mark", {}, play.tag),
      ),
      h("dl.facts", {}, facts),
    ),
    drawBoard(play),
    h(
      "div.side",
      {},
      h(
        "div.words",
        {},
        h("p.status", {}, play.caption || board.status),
        play.status && drawMatchStatus(play),
        play.talk.map((line) => h("p.accent", { class: play.status && "said" }, line)),
        play.note && h("p.prize", {}, play.note),
      ),
      play.progress && drawScrubber(play.progress, drawGraph(play)),
      card,
      !card &&
        h(
          "div.buttons.controls",
          { key: "controls" },
          offered.map(([action, label]) => button(action, label)),
        ),
    ),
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
