// A game in play: its board, and what every board has around it.

import { drawBoard } from "./boards.js";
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
  earlier: "Earlier mistake",
  back: "Step back",
  pause: "Pause or play",
  forward: "Step on",
  later: "Next mistake",
  slower: "Slower",
  faster: "Faster",
  play: "Play on from here",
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
      play.progress && drawScrubber(play.progress, play.chart),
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
 * @param {(number | null)[] | null} margins of the first player at each index
 */
function drawScrubber([index, last], margins) {
  const slider = h("input", { type: "range", min: 0, max: last, value: index, "aria-label": "Move" });
  return h("div.scrubber", { key: "scrubber" }, margins && drawChart(margins), slider);
}

/**
 * Bars that stand up while the first player is winning, and hang down while the second is.
 * @param {(number | null)[]} margins
 */
function drawChart(margins) {
  const most = Math.max(1, ...margins.map((margin) => Math.abs(margin ?? 0)));
  const bars = margins.map((margin, x) => {
    if (!margin)
      return h("rect", { x, y: -0.03, width: 0.6, height: 0.06, class: margin === null && "faint" });
    const height = 0.3 + (0.7 * Math.abs(margin)) / most;
    return h("rect", {
      x,
      y: margin > 0 ? -height : 0,
      width: 0.85,
      height,
      class: margin > 0 ? "you" : "foe",
    });
  });
  const frame = { viewBox: `0 -1 ${margins.length} 2`, preserveAspectRatio: "none" };
  return h("svg.chart", { ...frame, role: "img", "aria-label": "Who was winning at each move" }, bars);
}
