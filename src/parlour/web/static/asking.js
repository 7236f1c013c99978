// Texts and questions, with their buttons.

import { button, capitalised, h, paragraphs } from "./dom.js";
import { drawLongField } from "./upload.js";

/** @param {import("./types.js").Text | import("./types.js").Question} page */
export function drawAsked(page) {
  if (page.kind === "question") return drawQuestion(page);
  const shared = page.link || (page.share ? page.text : "");
  return [
    page.title && h("h2", {}, page.title),
    !page.share && h("div", { id: "asked" }, paragraphs(page.text)),
    page.qr.length > 0 && drawQr(page.qr),
    shared && drawShared(shared),
    drawOffers(page.offers, !shared, !page.share && "asked"),
  ];
}

/** @param {string} text */
export function drawShared(text) {
  return [h("p.shared", {}, text), h("button.primary", { type: "button", "data-share": text }, "Share")];
}

/** @param {import("./types.js").Question} question */
function drawQuestion(question) {
  const field = h("input", {
    type: question.hidden ? "password" : "text",
    value: question.default,
    maxlength: question.limit,
    autocomplete: "off",
    autocapitalize: "none",
    "data-focus": true,
  });
  return h(
    "form",
    { key: question.prompt },
    question.explanation && h("p", {}, question.explanation),
    question.many_lines ? drawLongField(question) : h("label", {}, question.prompt, field),
    h("div.buttons", {}, h("button.primary", { type: "submit" }, "OK"), button("back", "Cancel")),
    question.offers.length > 0 &&
      h(
        "div.buttons",
        {},
        question.offers.map((offer) => button(offer.action, capitalised(offer.label))),
      ),
  );
}

/**
 * @param {import("./types.js").Offer[]} offers
 * @param {boolean} firstLeads
 * @param {string | false} describedBy the id of the text that they answer
 */
export function drawOffers(offers, firstLeads, describedBy) {
  const buttons = offers.map((offer, index) =>
    button(offer.action, capitalised(offer.label), {
      class: index === 0 && firstLeads && "primary",
      "data-focus": index === 0,
      "aria-describedby": describedBy,
    }),
  );
  return h("div.buttons", {}, buttons);
}

/** @param {string[]} rows */
export function drawQr(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((sign, x) => (sign === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const attributes = {
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": "The link's QR code",
  };
  return h("svg.qr", attributes, h("path", { d: squares.join("") }));
}
