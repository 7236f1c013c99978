// The last position of a kept game, on its public page.

import { drawBoard, loadBoard } from "./boards.js";
import { patch } from "./dom.js";

const holder = /** @type {HTMLElement} */ (document.getElementById("position"));
const play = JSON.parse(holder.dataset.page ?? "");
loadBoard(play.board.game, holder).then(() => patch(holder, [drawBoard(play)]));
