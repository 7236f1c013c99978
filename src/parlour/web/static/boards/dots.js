// The board of dots. A box is one unit wide.

import { h } from "../dom.js";

/** @typedef {import("../types.js").DotsBoard} DotsBoard */
/** @typedef {import("../types.js").Play} Play */

const MARGIN = 0.3;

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
  const viewBox = `${-MARGIN} ${-MARGIN} ${cols + 2 * MARGIN} ${rows + 2 * MARGIN}`;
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
    ),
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
    h("text", { x: col + 0.5, y: row + 0.5 }, owner.initial),
  );
}

/** @param {DotsBoard["chains"][0]} chain */
function drawChainLength([row, col, text, isLong]) {
  return h("text.length", { x: col + 0.5, y: row + 0.5, class: isLong ? "accent" : "faint" }, text);
}

/**
 * @param {DotsBoard["lines"][0]} line
 * @param {DotsBoard} board
 * @param {Play} play
 */
function drawLine([move, name, state], board, play) {
  const [kind, row, col] = move.split(" ");
  const action = `draw ${move}`;
  const mark = play.marks[move];
  const isOpen = play.actions.includes(action);
  const role = isOpen
    ? { role: "button", tabindex: 0, "data-action": action, "aria-label": name }
    : { role: "img", "aria-label": `${name}, ${mark ?? (state ? "drawn" : "open")}` };
  // It is drawn level, and an upright one is turned. Its target is the diamond of all that is nearest to it.
  return h(
    "g.line",
    {
      ...role,
      class: `${state} ${mark ?? ""} ${move === board.cursor ? "cursor" : ""}`,
      transform: `translate(${col} ${row})${kind === "v" ? " rotate(90)" : ""}`,
    },
    h("path.target", { d: "M0 0l.5 -.5l.5 .5l-.5 .5z" }),
    h("path.ink", { d: "M0 0h1" }),
    mark &&
      h("path.sign", { d: mark === "better" ? "M.38 0h.24M.5 -.12v.24" : "M.4 -.1l.2 .2M.4 .1l.2 -.2" }),
  );
}
