// The last position of a kept game, on its public page.

import { patch } from "./dom.js";
import { drawBoard } from "./play.js";

const holder = /** @type {HTMLElement} */ (document.getElementById("position"));
patch(holder, [drawBoard(JSON.parse(holder.dataset.page ?? ""))]);
