// The field of robots. A cell is one unit wide. On a narrow screen the view follows the player, beside a map.

import { isTouch } from "../device.js";
import { button, h, keyButton } from "../dom.js";
import { send } from "../line.js";

/** @typedef {import("../types.js").RobotsBoard} RobotsBoard */
/** @typedef {[row: number, col: number]} Cell */

// In the order of the pad, three to a row.
const PAD = ["up-left", "up", "up-right", "left", "wait", "right", "down-left", "down", "down-right"];
const ARROWS = "↖↑↗←•→↙↓↘";
const WHOLE_FROM = 1100; // pixels of width, from which a cell of the whole field is large enough
const NEAR = { rows: 13, cols: 17 }; // the cells in view otherwise, unless the field is no wider than that
const STRAIGHT = Math.tan((3 * Math.PI) / 8); // a tap this much further along than across is not diagonal

/**
 * @param {RobotsBoard} board
 * @param {import("../types.js").Play} play
 */
export function draw(board, play) {
  const isWhole = innerWidth >= WHOLE_FROM || board.cols <= NEAR.cols;
  const rows = isWhole ? board.rows : Math.min(NEAR.rows, board.rows);
  const cols = isWhole ? board.cols : Math.min(NEAR.cols, board.cols);
  const top = firstInView(board.player[0], rows, board.rows);
  const left = firstInView(board.player[1], cols, board.cols);
  const isPlayable = play.actions.includes("wait");
  return [
    h(
      "svg.field",
      {
        viewBox: `0 0 ${cols} ${rows}`,
        role: "img",
        "aria-label": board.news,
        class: isPlayable && "playable",
      },
      drawShapes(),
      h("rect.floor", { width: cols, height: rows }),
      h(
        "svg",
        { width: cols, height: rows },
        h("g.camera", { style: moved([-top, -left]) }, drawCells(board)),
      ),
    ),
    !isWhole && drawMap(board, h("rect.view", { x: left, y: top, width: cols, height: rows })),
    isPlayable && drawPad(board, play.keys),
  ];
}

/** @param {Record<string, string>} keys */
export function teach(keys) {
  const steps = PAD.map((action) => keys[action]).join(" ");
  const how = isTouch ? "Tap an arrow, or the field" : `Use the keys ${steps}, the arrows or the mouse`;
  return [
    `You are the round one. ${how}. After each step of yours, every robot steps towards you.`,
    "Make them crash into each other, or into the heaps that they leave. Green rings are safe.",
    "A charge pays for a Zap, which wrecks the robots next to you, or for a free teleport, which is safe. " +
      "Without one, a teleport is risky: you may land beside a robot.",
    "On a wide field, the map shows what is out of view. The guard, under More, refuses a fatal step.",
  ];
}

/** @param {RobotsBoard} board */
export function prompt(board) {
  const isBeginning = board.level === 1 && !board.cleared;
  return isBeginning ? `${isTouch ? "Tap" : "Choose"} a way. Rings are safe` : "";
}

/**
 * @param {number} centre
 * @param {number} inView
 * @param {number} all
 */
function firstInView(centre, inView, all) {
  return Math.max(0, Math.min(centre - Math.floor(inView / 2), all - inView));
}

/** @param {Cell} cell */
function moved([y, x]) {
  return `transform: translate(${x}px, ${y}px)`;
}

function drawShapes() {
  const head = "M.14 .26h.72v.6h-.72zM.46 .08h.08v.18h-.08z";
  const face = "M.27 .4h.16v.16h-.16zM.57 .4h.16v.16h-.16zM.3 .68h.4v.07h-.4z";
  return h(
    "defs",
    {},
    h("path", { id: "robot", d: head + face, "fill-rule": "evenodd" }),
    h("path", { id: "heap", d: "M.05 .9L.25 .45L.4 .58L.55 .18L.72 .55L.82 .48L.95 .9z" }),
    h(
      "pattern",
      { id: "floor", width: 1, height: 1, patternUnits: "userSpaceOnUse" },
      h("circle.grid", { cx: 0.5, cy: 0.5, r: 0.05 }),
    ),
  );
}

/** @param {RobotsBoard} board */
function drawCells(board) {
  const at =
    (/** @type {string} */ shape) =>
    (/** @type {Cell} */ [y, x]) =>
      h("use", { href: shape, x, y });
  const ring = (/** @type {Cell} */ [y, x]) => h("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.3 });
  return [
    h("rect", { width: board.cols, height: board.rows, fill: "url(#floor)" }),
    h("rect.wall", { width: board.cols, height: board.rows }),
    h("g.safe", {}, Object.values(board.safe).map(ring)),
    h("g.prize", {}, board.heaps.map(at("#heap"))),
    h("g.foe", {}, board.robots.map(at("#robot"))),
    h("g.crashes", { key: String(board.crashes) }, board.crashes.map(ring)),
    h(
      "g.me",
      { key: "me", style: moved(board.player), class: board.eaten ? "foe" : "you" },
      h("circle", { cx: 0.5, cy: 0.5, r: 0.46 }),
      h("path", { d: board.eaten ? "M.3 .3l.4 .4M.3 .7l.4 -.4" : "M.5 .27v.46M.37 .27h.26M.37 .73h.26" }),
    ),
  ];
}

/**
 * @param {RobotsBoard} board
 * @param {import("../dom.js").Tree} view
 */
function drawMap(board, view) {
  const squares = (/** @type {Cell[]} */ cells) => cells.map(([y, x]) => `M${x} ${y}h1v1h-1z`).join("");
  return h(
    "svg.map",
    { key: "map", viewBox: `0 0 ${board.cols} ${board.rows}`, "aria-hidden": "true" },
    h("rect.floor", { width: board.cols, height: board.rows }),
    view,
    h("path.prize", { d: squares(board.heaps) }),
    h("path.foe", { d: squares(board.robots) }),
    h("circle.you", { cx: board.player[1] + 0.5, cy: board.player[0] + 0.5, r: 1 }),
  );
}

/**
 * @param {RobotsBoard} board
 * @param {Record<string, string>} keys
 */
function drawPad(board, keys) {
  if (board.cleared) return button("wait", "Next level", { key: "next", class: "primary" });
  const hinted = (/** @type {string} */ action) => (action === board.hint ? "hinted" : "");
  const steps = PAD.map((action, place) => {
    const isSafe = action in board.safe;
    const attributes = {
      class: `${isSafe ? "safe" : ""} ${hinted(action)}`,
      "aria-label": `${action}, ${isSafe ? "safe" : "not safe"}`,
    };
    return keyButton(action, `${ARROWS[place]}\uFE0E`, keys, attributes); // the selector asks for text, not an emoji
  });
  return h(
    "div.hand",
    { key: "hand" },
    h("div.pad", {}, steps),
    h(
      "div.tools",
      {},
      keyButton("teleport", board.free ? "Free teleport" : "Risky teleport", keys, {
        class: hinted("teleport"),
      }),
      keyButton("zap", "Zap", keys, { class: hinted("zap"), disabled: !board.charges }),
    ),
  );
}

/**
 * A tap on the field steps towards it, and one on the player waits.
 * @param {MouseEvent} event
 */
function tapField(event) {
  const me = /** @type {Element} */ (event.target)
    .closest(".playable")
    ?.querySelector(".me circle");
  if (!me) return;
  const { x, y, width } = me.getBoundingClientRect();
  const dx = (event.clientX - x) / width - 0.5;
  const dy = (event.clientY - y) / width - 0.5;
  const way = (/** @type {number} */ along, /** @type {number} */ across) =>
    Math.abs(along) < 0.5 || Math.abs(across) > STRAIGHT * Math.abs(along) ? 0 : Math.sign(along);
  send(`do ${PAD[3 * (way(dy, dx) + 1) + way(dx, dy) + 1]}`);
}

/** @param {HTMLElement} root */
export function listen(root) {
  root.addEventListener("click", tapField);
}
