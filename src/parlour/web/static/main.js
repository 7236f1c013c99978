// Shows whatever page the hall sends, and sends back what the person does. No rule of any game is known here.

import { arriveAt, watchHistory } from "./address.js";
import { hasBoard, loadBoard } from "./boards.js";
import { countDown, showTimeLeft } from "./countdown.js";
import { h, patch } from "./dom.js";
import { press } from "./keys.js";
import { connect, send } from "./line.js";
import { drawGone, drawPage, newsOf, titleOf } from "./pages.js";
import { allowSound, playTune } from "./sound.js";
import { askToNotify, keepAskingForTurns, showTurns } from "./turns.js";
import { upload } from "./upload.js";

/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").SentPage} SentPage */

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const news = /** @type {HTMLElement} */ (document.getElementById("news"));

/** @type {SentPage | undefined} */
let page;
/** @type {Message | undefined} */
let latest; // the last page that came, or the word that there will be no more

/** @param {Message} message */
async function receive(message) {
  if (message.kind === "named") {
    fetch("/cookie");
  } else if (message.kind === "lost") {
    notice.textContent = "The connection is lost. Trying again…";
  } else if (message.kind === "gone") {
    latest = message;
    page = undefined;
    notice.textContent = "";
    patch(root, [drawGone(message.text)]);
    keepAskingForTurns();
  } else {
    latest = message;
    const play = message.kind === "ending" ? message.play : message;
    if (play.kind === "play" && !hasBoard(play.board.game)) await loadBoard(play.board.game, root);
    if (latest === message) show(message);
  }
}

/** @param {SentPage} next */
function show(next) {
  page = next;
  document.documentElement.dataset.theme = next.theme;
  showTurns(next.turns, titleOf(next));
  showNotice(next.notice);
  setText(news, newsOf(next));
  const before = root.firstChild;
  patch(root, [drawPage(next)]);
  if (root.firstChild !== before) scrollTo(0, 0);
  keepFocus();
  countDown(next.kind === "play" ? next.seconds_left : null);
  if (next.tune) playTune(next.tune);
  arriveAt(next.place);
}

/** @param {import("./types.js").Notice | undefined} given */
function showNotice(given) {
  const words = given?.place ? h("a", { href: given.place }, given.text) : given?.text;
  patch(notice, words ? [words] : []);
}

/**
 * A live region is read out again whenever it is written to.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** When what had the focus has gone, or a question has come, the page's own choice gets it. */
function keepFocus() {
  const wanted = [...root.querySelectorAll("[data-focus]")].at(-1);
  const holder = document.activeElement;
  const isLost = !root.contains(holder) || holder?.matches(":disabled");
  const isAsked = wanted?.closest(".card") && !wanted.closest(".card")?.contains(holder);
  if (wanted instanceof HTMLElement && (isLost || isAsked)) wanted.focus({ preventScroll: true });
}

/** Whether this is a game with sounds, or a match, in which a turn may have to be called. */
function maySound() {
  return page?.kind === "play" && (page.sounds || page.status !== "");
}

/** @param {HTMLElement} control */
async function share(control) {
  const text = control.dataset.share ?? "";
  if (navigator.share) {
    await navigator.share({ text }).catch(() => {}); // it rejects when the person changes their mind
  } else if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
    notice.textContent = "Copied.";
  } else {
    // Without https a page may not touch the clipboard.
    getSelection()?.selectAllChildren(root.querySelector(".shared") ?? root);
    notice.textContent = "It is selected, for you to copy.";
  }
}

root.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest("[data-action], [data-share], [data-place]");
  if (maySound()) allowSound();
  if (!(control instanceof HTMLElement || control instanceof SVGElement)) return;
  const { action, place, way } = control.dataset;
  if (way && event.detail) return; // such a button has acted already, as the finger came down
  if (action === "notify") askToNotify().then((answer) => setText(notice, answer));
  else if (action) send(`do ${action}`);
  else if (place) send(`go ${place}`);
  else share(/** @type {HTMLElement} */ (control));
  // After a click with a pointer, Space and Enter should go to the game, and not press that button again.
  if (event.detail && page?.kind === "play") root.querySelector("main")?.focus({ preventScroll: true });
});

root.addEventListener("submit", (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (root.querySelector("form [data-focus]"));
  if (page?.kind === "question" && page.many_lines) return upload(field.value, page.largest_upload, notice);
  // The hall takes no invisible character, such as the joiners that a Persian keyboard puts in a name.
  const visible = field.value.replace(/\p{Cf}/gu, "");
  send(`do answer ${visible.replace(/\s+/g, " ").trim()}`);
});

root.addEventListener("change", async (event) => {
  const chooser = /** @type {HTMLInputElement} */ (event.target);
  if (page?.kind !== "question" || !chooser.files?.length) return;
  await upload(chooser.files[0], page.largest_upload, notice);
  chooser.value = ""; // so that the same file can be chosen again, once it is mended
});

const SEEK_EVERY = 50; // milliseconds; dragging must stay within the hall's limit on input
let seeking = 0;
root.addEventListener("input", (event) => {
  const slider = /** @type {HTMLInputElement} */ (event.target);
  if (slider.type !== "range" || seeking) return;
  const seek = () => send(`do seek ${slider.value}`);
  seek();
  seeking = setTimeout(() => {
    seeking = 0;
    seek();
  }, SEEK_EVERY);
});

document.addEventListener("keydown", (event) => {
  if (maySound()) allowSound();
  if (page) press(event, page);
});
document.addEventListener("visibilitychange", () => document.hidden && send("away"));
watchHistory((address) => send(`go ${address}`));
addEventListener("resize", () => {
  if (page) patch(root, [drawPage(page)]);
  showTimeLeft();
});
connect(receive);
