// The board of dots. A box is one unit wide.

import { isTouch } from "../device.js";
import { h, label } from "../dom.js";

/** @typedef {import("../types.js").DotsBoard} DotsBoard */
/** @typedef {import("../types.js").Play} Play */

const NOTE_SIZE = 0.26;
const MARGIN = 0.3;
const FOR_COORDINATES = 0.3; // more margin, above the board and to its left

/**
 * @param {DotsBoard} board
 * @param {Play} play
 */
export function draw(board, play) {
  const { rows, cols } = board;
  const dots = [];
  for (let row = 0; row <= rows; row++) {
    for (let col = 0; col <= cols; col++) dots.push(h("circle.dot", { cx: col, cy: row, r: 0.085 }));
  }
  const before = MARGIN + (board.coordinates.length ? FOR_COORDINATES : 0);
  const viewBox = `${-before} ${-before} ${before + cols + MARGIN} ${before + rows + MARGIN}`;
  return [
    h(
      "div.players",
      {},
      board.players.map((player, seat) => drawPlayer(player, seat === board.turn)),
    ),
    h(
      "svg.field",
      { viewBox, role: "group", "aria-label": `A board of ${rows} by ${cols} boxes` },
      h(
        "g",
        {},
        board.boxes.map(([row, col, seat]) => drawBox(row, col, board.players[seat])),
      ),
      h("g", { "aria-hidden": "true" }, board.chains.map(drawChainLength)),
      h(
        "g",
        {},
        board.lines.map((line) => drawLine(line, board, play)),
      ),
      h("g", {}, dots),
      h("g.notes", { "aria-hidden": "true" }, drawCoordinates(board), drawMargins(board, play)),
    ),
  ];
}

/** @param {Record<string, string>} keys */
export function teach(keys) {
  const how = isTouch
    ? "Tap between two dots"
    : `Click between two dots, or use the arrows and ${keys.draw},`;
  return [
    `${how} to draw a line. You and your opponent take turns.`,
    "Whoever draws the fourth side of a box wins it, and must move again. The most boxes win.",
    "So try not to draw a box's third side.",
  ];
}

/**
 * @param {DotsBoard["players"][0]} player
 * @param {boolean} isToMove
 */
function drawPlayer(player, isToMove) {
  return h(
    "div.player",
    { class: `${player.tone} ${isToMove ? "to-move" : ""}` },
    h("span.initial", { "aria-hidden": "true" }, h("span", {}, player.initial)),
    h("span.name", {}, player.name),
    player.you && h("small", {}, "(you)"),
    h("b", {}, player.score),
  );
}

/**
 * @param {number} row
 * @param {number} col
 * @param {DotsBoard["players"][0]} owner
 */
function drawBox(row, col, owner) {
  return h(
    "g.box",
    { class: owner.tone, role: "img", "aria-label": `Row ${row + 1}, column ${col + 1}: ${owner.name}` },
    h("rect", { x: col + 0.1, y: row + 0.1, width: 0.8, height: 0.8, rx: 0.08 }),
    label(col + 0.5, row + 0.5, 0.45, owner.initial),
  );
}

/** @param {DotsBoard["chains"][0]} chain */
function drawChainLength([row, col, text, isLong]) {
  return label(col + 0.5, row + 0.5, 0.3, text, { class: `length ${isLong ? "accent" : "faint"}` });
}

/** @param {DotsBoard} board */
function drawCoordinates({ rows, cols, coordinates }) {
  const away = -0.4;
  return coordinates.map((name, n) => [
    n <= rows && label(away, n, NOTE_SIZE, name, { class: "accent" }),
    n <= cols && label(n, away, NOTE_SIZE, name, { class: "accent" }),
  ]);
}

/**
 * @param {DotsBoard} board
 * @param {Play} play
 */
function drawMargins(board, play) {
  return Object.entries(board.margins).map(([move, margin]) => {
    const [kind, row, col] = move.split(" ");
    const [x, y] = kind === "h" ? [Number(col) + 0.5, row] : [col, Number(row) + 0.5];
    const tone = ["foe", "prize", "good"][Math.sign(margin) + 1];
    return h(
      "g.margin",
      { class: `${tone} ${play.marks[move] === "better" ? "best" : ""}`, transform: `translate(${x} ${y})` },
      h("rect", { x: -0.27, y: -0.17, width: 0.54, height: 0.34, rx: 0.1 }),
      label(0, 0, NOTE_SIZE, signed(margin)),
    );
  });
}

/** @param {number} margin */
function signed(margin) {
  return margin > 0 ? `+${margin}` : String(margin);
}

/**
 * @param {DotsBoard["lines"][0]} line
 * @param {DotsBoard} board
 * @param {Play} play
 */
function drawLine([move, name, state], board, play) {
  const [kind, row, col] = move.split(" ");
  const action = `draw ${move}`;
  const isBetter = play.marks[move] === "better";
  const margin = board.margins[move];
  // A line with a margin is marked on that.
  const mark = margin === undefined && play.marks[move] && (isBetter ? "better" : "played");
  const isOpen = play.actions.includes(action);
  const worth = margin !== undefined && `${signed(margin)}${isBetter ? ", best" : ""}`;
  const spoken = [name, mark || worth || (state ? "drawn" : !isOpen && "open")].filter(Boolean).join(", ");
  const role = isOpen ? { role: "button", tabindex: 0, "data-action": action } : { role: "img" };
  // It is drawn level, and an upright one is turned. Its target is the diamond of all that is nearest to it.
  return h(
    "g.line",
    {
      ...role,
      "aria-label": spoken,
      class: `${state} ${mark || ""} ${move === board.cursor ? "cursor" : ""}`,
      transform: `translate(${col} ${row})${kind === "v" ? " rotate(90)" : ""}`,
    },
    h("path.target", { d: "M0 0l.5 -.5l.5 .5l-.5 .5z" }),
    h("path.ink", { d: "M0 0h1" }),
    mark &&
      h("path.sign", { d: mark === "better" ? "M.38 0h.24M.5 -.12v.24" : "M.4 -.1l.2 .2M.4 .1l.2 -.2" }),
  );
}

/**
 * The whole game: up while the first player is winning, and down while the second is. What is proved is a
 * bar, as tall as the margin. What is only estimated is a dotted line, as high as the chance.
 * @param {DotsBoard} board
 */
export function drawGraph({ graph, players }) {
  if (!graph) return null;
  const { points, current } = graph;
  const most = Math.max(1, ...points.map(([margin]) => Math.abs(margin ?? 0)));
  const bars = points.map(([margin], x) => {
    if (margin === null) return null;
    const height = margin ? 0.3 + (0.7 * Math.abs(margin)) / most : 0.1;
    const top = [0, -height / 2, -height][Math.sign(margin) + 1];
    return h("rect", {
      x,
      y: top,
      width: 0.85,
      height,
      class: margin !== 0 && players[margin > 0 ? 0 : 1].tone,
    });
  });
  const estimates = points.flatMap(([, chance], x) =>
    chance === null ? [] : `${x + 0.4},${1 - 2 * chance}`,
  );
  const frame = { viewBox: `0 -1.1 ${points.length} 2.2`, preserveAspectRatio: "none" };
  return h(
    "svg.chart",
    { ...frame, role: "img", "aria-label": "Who was winning at each move" },
    h("path.axis", { d: `M0 0H${points.length}` }),
    h("g", {}, bars),
    h("polyline.estimates", { points: estimates.join(" ") }),
    h("path.current", { d: `M${current + 0.4} -1.1v2.2` }),
  );
}
