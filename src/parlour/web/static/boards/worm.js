// The field of the worm. A cell is one unit wide.
//
// The hall makes every step. Between two of them the head and the tail glide, so the worm looks smooth however
// late the steps arrive, and its eyes turn at once, so that a swipe is seen to be taken.

import { isTouch } from "../device.js";
import { button, h, keyButton, label } from "../dom.js";
import { send } from "../line.js";

/** @typedef {import("../types.js").WormBoard} WormBoard */
/** @typedef {[row: number, col: number]} Cell */

/** @type {Record<string, { arrow: string, turned: string, degrees: number }>} */
const WAYS = {
  up: { arrow: "↑", turned: "left", degrees: 270 },
  left: { arrow: "←", turned: "up", degrees: 180 },
  right: { arrow: "→", turned: "down", degrees: 0 },
  down: { arrow: "↓", turned: "right", degrees: 90 },
};
const SWIPE = 18; // pixels
const upright = matchMedia("(pointer: coarse) and (orientation: portrait)");

let isTurned = false; // a wide field lies on its side on an upright phone: its rows are then columns
/** @type {{ steps: number, tail: Cell, left: Cell }} */
let last = { steps: -1, tail: [0, 0], left: [0, 0] }; // `left` is the cell that the tail has just left

/**
 * @param {WormBoard} board
 * @param {import("../types.js").Play} play
 */
export function draw(board, play) {
  isTurned = upright.matches && board.cols > board.rows;
  const [height, width] = onScreen([board.rows, board.cols]);
  const food = board.food && onScreen(board.food);
  const isPlayable = play.actions.includes("left");
  return [
    h(
      "svg.field",
      {
        viewBox: `-.1 -.1 ${width + 0.2} ${height + 0.2}`,
        role: "img",
        "aria-label": board.news,
        class: isPlayable && "steerable",
      },
      h("rect.floor", { width, height }),
      h("rect.wall", { width, height, class: !board.classic && "open" }),
      food &&
        h(
          "g.food",
          { key: String(food) },
          h("circle", { cx: food[1] + 0.5, cy: food[0] + 0.5, r: 0.6 }),
          label(food[1] + 0.5, food[0] + 0.5, 0.95, board.number),
        ),
      drawBody(board),
    ),
    isPlayable && drawPad(board, play.keys),
  ];
}

/** @param {Record<string, string>} keys */
export function teach(keys) {
  const letters = `${keys.left} ${keys.down} ${keys.up} ${keys.right}`;
  return [
    isTouch
      ? "Swipe on the field, or tap an arrow, to steer."
      : `Steer with the arrow keys, or with ${letters}.`,
    "Eat the numbers. Each adds to your score and makes the worm longer, and every fifth makes it faster.",
    "Never bite your own body. You can pass through a dotted edge, but a solid wall ends the game.",
  ];
}

/** @param {WormBoard} board */
export function prompt(board) {
  const steer = isTouch ? "Swipe" : "Press an arrow key";
  if (board.paused) return `Paused. ${steer} to go on`;
  return board.waiting ? `${steer} to start` : "";
}

/**
 * @param {Cell} cell
 * @returns {Cell}
 */
function onScreen([y, x]) {
  return isTurned ? [x, y] : [y, x];
}

/** @param {string} way on the screen or in the field; this gives it in the other */
function turned(way) {
  return isTurned ? WAYS[way].turned : way;
}

/** @param {WormBoard} board */
function drawBody(board) {
  const tail = board.body[board.body.length - 1];
  if (board.steps !== last.steps) {
    last = { steps: board.steps, tail, left: board.steps === last.steps + 1 ? last.tail : tail };
  }
  const [head, ...rest] = board.body.map(onScreen);
  const left = onScreen(last.left);
  const neck = rest[0] ?? left;
  const degrees = WAYS[turned(board.heading || "right")].degrees;
  return h(
    "g.body",
    { key: board.steps, class: board.tone, style: `--step: ${board.interval}s` },
    h("path", { d: pathThrough(rest) }),
    rest.length > 0 && glide(left, onScreen(tail), "", h("circle", { r: 0.38 })),
    rest.length > 0 && h("path.shrinks", { d: pathThrough([onScreen(tail), left]), pathLength: 1 }),
    rest.length > 0 && h("path.grows", { d: pathThrough([neck, head]), pathLength: 1 }),
    glide(
      neck,
      head,
      "head",
      h("circle", { r: 0.48 }),
      h("path.eyes", { d: "M.18 -.2h.01M.18 .2h.01", transform: `rotate(${degrees})` }),
    ),
  );
}

/**
 * Something that moves from one cell to the next during a step. Across the edge it jumps.
 * @param {Cell} from
 * @param {Cell} to
 * @param {string} name
 * @param {import("../dom.js").Child[]} shapes
 */
function glide(from, to, name, ...shapes) {
  const [dy, dx] = areNeighbours(from, to) ? [from[0] - to[0], from[1] - to[1]] : [0, 0];
  const gliding = h("g.glides", { class: name, style: `--from: translate(${dx}px, ${dy}px)` }, shapes);
  return h("g", { transform: `translate(${to[1] + 0.5} ${to[0] + 0.5})` }, gliding);
}

/**
 * @param {Cell} one
 * @param {Cell} other
 */
function areNeighbours(one, other) {
  return Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]) === 1;
}

/** @param {Cell[]} cells */
function pathThrough(cells) {
  const strokes = cells.map((cell, place) => {
    const point = `${cell[1] + 0.5} ${cell[0] + 0.5}`;
    return place > 0 && areNeighbours(cell, cells[place - 1]) ? `L${point}` : `M${point}h0`;
  });
  return strokes.join("");
}

/**
 * @param {WormBoard} board
 * @param {Record<string, string>} keys
 */
function drawPad(board, keys) {
  const ways = Object.entries(WAYS).map(([way, { arrow }]) =>
    button(turned(way), arrow, { class: way, "aria-label": way, "data-way": way }),
  );
  const pause = keyButton("pause", board.paused ? "Go on" : "Pause", keys, {
    class: board.paused && "primary",
  });
  return h("div.hand", { key: "hand" }, h("div.cross", {}, ways), h("div.tools", {}, pause));
}

/** @param {string} way on the screen */
function steer(way) {
  send(`do ${turned(way)}`);
  document.querySelector(".eyes")?.setAttribute("transform", `rotate(${WAYS[way].degrees})`);
}

/**
 * A swipe counts as soon as it is long enough, and a finger that stays down can turn again.
 * @param {HTMLElement} root
 */
export function listen(root) {
  /** @type {{ x: number, y: number, way: string } | undefined} */
  let from;
  root.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target);
    from = target.closest(".steerable") ? { x: event.clientX, y: event.clientY, way: "" } : undefined;
    if (from) root.setPointerCapture(event.pointerId); // the worm under the finger is replaced at each step
    const way = target.closest("[data-way]")?.getAttribute("data-way");
    if (way) steer(way); // a click comes only when the finger lifts, which may be a cell too late
  });
  root.addEventListener("pointermove", (event) => {
    if (!from || !event.buttons) return;
    const [dx, dy] = [event.clientX - from.x, event.clientY - from.y];
    if (Math.hypot(dx, dy) < SWIPE) return;
    const level = dx > 0 ? "right" : "left";
    const plumb = dy > 0 ? "down" : "up";
    const way = Math.abs(dx) > Math.abs(dy) ? level : plumb;
    if (way !== from.way) steer(way);
    from = { x: event.clientX, y: event.clientY, way };
  });
}
