// A real keyboard. In a game the hall looks the key up, since the player may have rebound it.

import { send } from "./line.js";

/** @typedef {import("./types.js").Page} Page */
/** @typedef {import("./types.js").Offer} Offer */

/** @type {Record<string, string>} */
const NAMES = {
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
  Home: "Home",
  End: "End",
  PageUp: "PgUp",
  PageDown: "PgDn",
};
/** @type {Record<string, string>} */
const OTHER_NAMES = { " ": "Space", Enter: "Enter", Escape: "Esc", Backspace: "Backspace", F1: "F1" };

/**
 * Its name in the hall, or nothing for a key that is the browser's own, such as Tab.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const cursorKey = NAMES[event.key];
  const isTyped = event.getModifierState("AltGraph");
  if ((event.altKey || event.metaKey) && !isTyped) return "";
  if (cursorKey && event.ctrlKey) return `Ctrl+${cursorKey}`;
  if (cursorKey) return event.shiftKey ? `Shift+${cursorKey}` : cursorKey;
  if (event.ctrlKey && !isTyped) return "";
  return OTHER_NAMES[event.key] ?? ([...event.key].length === 1 ? event.key : "");
}

/**
 * @param {KeyboardEvent} event
 * @param {Page} page
 */
export function press(event, page) {
  const key = nameOf(event);
  const target = /** @type {HTMLElement} */ (event.target);
  const pressesButton = (key === "Enter" || key === "Space") && target.matches("button, a, [role=button]");
  if (pressesButton && target.matches("[role=button]")) {
    // A line of dots is drawn in SVG, where a browser does not do this itself.
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
  const isForTheField = target.matches("textarea") || (target.matches("input") && key !== "Esc");
  if (key && !pressesButton && !isForTheField && obey(key, page)) event.preventDefault();
}

/**
 * Whether the key meant something.
 * @param {string} key
 * @param {Page} page
 */
function obey(key, page) {
  const asked = page.kind === "play" ? page.question : page;
  if (!asked || asked.kind === "key") {
    send(`key ${key}`);
    return true;
  }
  if (asked.kind === "menu" && (key === "Up" || key === "Down")) return moveFocus(key === "Down" ? 1 : -1);
  const action = actionFor(key, asked);
  if (action) send(`do ${action}`);
  return Boolean(action);
}

/**
 * @param {string} key
 * @param {Page} page
 */
function actionFor(key, page) {
  const small = key.length === 1 ? key.toLowerCase() : key;
  if (page.kind === "text" || page.kind === "ending") {
    const own = page.offers.find((offer) => offer.keys.includes(small));
    const anyKey = page.offers.find((offer) => offer.keys.length === 0);
    // The cursor keys are left for scrolling.
    return (own ?? (Object.values(NAMES).includes(key) ? undefined : anyKey))?.action;
  }
  if (page.kind === "menu") {
    const focused = document.activeElement?.closest("li")?.querySelector("[data-action]");
    const stepped = `${key === "Left" ? "previous" : "next"} ${focused?.getAttribute("data-action")}`;
    if ((key === "Left" || key === "Right") && page.actions.includes(stepped)) return stepped;
    const entry = page.entries.find((each) => each.key === small);
    if (entry) return entry.action;
  }
  return key === "Esc" || (small === "q" && page.kind !== "question") ? "back" : undefined;
}

/** @param {number} step */
function moveFocus(step) {
  const entries = [...document.querySelectorAll(".entry")];
  const index = entries.findIndex((entry) => entry.closest("li")?.contains(document.activeElement));
  const next = entries.at(index < 0 ? 0 : (index + step) % entries.length);
  /** @type {HTMLElement | undefined} */ (next)?.focus();
  return true;
}
