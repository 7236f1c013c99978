import { button, h } from "../dom.js";

export function draw(board) {
  return [h("p", {}, `${board.sticks} sticks`), button("one", "Take one"), button("two", "Take two")];
}
