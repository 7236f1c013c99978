// Games and offers that wait for the visitor, shown where they are seen from another tab or window.

import { allowSound, playTune } from "./sound.js";

/** @typedef {import("./types.js").Turns} Turns */

/** @type {[number, number][]} */
const CHIME = [
  [660, 0.12],
  [880, 0.25],
];
const ASK_EVERY = 60_000; // milliseconds

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
/** @type {Turns | undefined} */
let known;

/**
 * @param {Turns} turns
 * @param {string} title of the page
 */
export function showTurns(turns, title) {
  document.title = turns.count ? `(${turns.count}) Your turn · ${title}` : title;
  const picture = turns.count ? "/static/icon-turn.svg" : "/static/icon.svg";
  if (icon.getAttribute("href") !== picture) icon.href = picture;
  const isNew = known && turns.count > known.count;
  if (isNew && document.hidden) callBack(turns.text);
  known = turns;
}

/** Once a visit has ended, as after a long idle time, the hall is asked now and then. That takes no seat. */
export function keepAskingForTurns() {
  setInterval(async () => {
    const response = await fetch("/turns.json").catch(() => undefined);
    if (response?.ok) showTurns(await response.json(), "Parlour");
  }, ASK_EVERY);
}

/** Returns what to tell the visitor. */
export async function askToNotify() {
  if (!("Notification" in window)) return "This browser shows no notifications.";
  const isAllowed = (await Notification.requestPermission()) === "granted";
  return isAllowed ? "You will be told while this tab is open." : "This browser has not allowed that.";
}

/** @param {string} text */
function callBack(text) {
  allowSound();
  playTune(CHIME);
  if (window.Notification?.permission !== "granted") return;
  try {
    new Notification("Parlour", { body: text, tag: "turns" }).onclick = () => focus();
  } catch {
    // Android allows them only to a service worker.
  }
}
