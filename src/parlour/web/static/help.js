// The card that teaches a game: unasked the first time on this device, and afterwards behind Help.

import { teachingOf } from "./boards.js";
import { isTouch } from "./device.js";
import { button, capitalised, h, paragraphs } from "./dom.js";

/** @typedef {import("./types.js").Play} Play */

export const BEGIN = "begin"; // the action of the first card's button, which the hall never hears of

const taught = new Set(); // for a browser that refuses storage

/** @param {Play} play */
export function isNewcomerTo(play) {
  const { game } = play.board;
  const canBeTaught = !play.onlooker && play.actions.includes("help") && teachingOf(play).length > 0;
  try {
    return canBeTaught && !taught.has(game) && !localStorage.getItem(`taught ${game}`);
  } catch {
    return canBeTaught;
  }
}

/** @param {string} game */
export function noteTaught(game) {
  taught.add(game);
  try {
    localStorage.setItem(`taught ${game}`, "yes");
  } catch {
    // It is then taught again at the next visit.
  }
}

/** @param {Play} play */
export function drawFirstCard(play) {
  const title = `How to play ${play.board.game}`;
  return dialog(title, drawTeaching(play), button(BEGIN, "Play", { class: "primary", "data-focus": true }));
}

/** @param {import("./types.js").Help} help */
export function drawHelp(help) {
  const teaching = help.play && !help.play.onlooker && drawTeaching(help.play);
  const keys = help.keys.map(([names, does]) => [h("dt", {}, h("kbd", {}, names)), h("dd", {}, does)]);
  return dialog(
    capitalised(help.title),
    [teaching || paragraphs(help.text), !isTouch && h("dl.keys", {}, keys)],
    button("back", "Go on", { class: "primary", "data-focus": true }),
  );
}

/** @param {Play} play */
function drawTeaching(play) {
  const sentences = teachingOf(play);
  const picture = h("img", { src: `/static/pictures/${play.board.game}.svg`, alt: "" });
  return sentences.length > 0 && [picture, sentences.map((sentence) => h("p", {}, sentence))];
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child} content
 * @param {import("./dom.js").Tree} way on
 */
function dialog(title, content, way) {
  const body = h("div", { tabindex: 0, role: "region", "aria-label": title }, content);
  return h(
    "dialog",
    { key: title, "aria-labelledby": "taught" },
    h("h2", { id: "taught" }, title),
    body,
    way,
  );
}
