// The end of a game.

import { drawOffers } from "./asking.js";
import { h } from "./dom.js";
import { drawTable } from "./tables.js";

/** @param {import("./types.js").Ending} ending */
export function drawEnding(ending) {
  const { neighbours, public_place } = ending;
  const link = location.origin + public_place;
  return h(
    "section.card.ending",
    { key: "ending", class: ending.won && "won" },
    h(
      "div.result",
      { tabindex: 0, role: "region", "aria-labelledby": "headline" },
      (ending.score || ending.won) && h("p.score", {}, ending.score, ending.won && h("span", {}, "Victory!")),
      h("h2", { id: "headline" }, ending.headline),
      ending.remarks.length > 0 && h("p", {}, ending.remarks.join(" ")),
      neighbours && drawTable({ ...neighbours, title: placeOn(neighbours) }, false),
      public_place &&
        h(
          "p.public",
          {},
          h("a.button.quiet", { href: public_place }, "This game's page"),
          h("button.quiet", { type: "button", "data-share": link }, "Share it"),
        ),
    ),
    drawOffers(ending.offers, true, "headline"),
  );
}

/** @param {import("./types.js").Table} neighbours */
function placeOn({ title, rows, mine }) {
  return `${title}: place ${rows[Number(mine)][0]}`;
}
