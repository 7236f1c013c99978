// A question whose answer has many lines, or is a file. That is too long for the WebSocket, so it goes by POST.

import { h } from "./dom.js";

/** @param {import("./types.js").Question} question */
export function drawLongField(question) {
  const attributes = {
    rows: 10,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "none",
    "data-focus": true,
  };
  const chooser = h("input", { type: "file", accept: question.file_types });
  return [
    question.file_types && h("label", {}, "Choose a file:", chooser),
    h("label", {}, question.prompt, h("textarea", attributes, question.default)),
  ];
}

/**
 * Send an answer, and say in the notice how that is going.
 * @param {string | File} body
 * @param {number} largest in bytes
 * @param {HTMLElement} notice
 */
export async function upload(body, largest, notice) {
  if (new Blob([body]).size > largest) {
    notice.textContent = `That is too large: the limit is ${largest / 1e6} MB.`;
    return;
  }
  const sending = "Sending…";
  notice.textContent = sending;
  const query = body instanceof File ? `?file=${encodeURIComponent(body.name)}` : "";
  const response = await fetch(`/answer${query}`, { method: "POST", body }).catch(() => undefined);
  if (!response?.ok)
    notice.textContent = (await response?.text()) ?? "That did not arrive. Please try again.";
  else if (notice.textContent === sending) notice.textContent = "";
}
