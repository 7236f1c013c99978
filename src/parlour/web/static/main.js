// Shows whatever page the hall sends, and sends back what the person does. No rule of any game is known here.

import { arriveAt, watchHistory } from "./address.js";
import { hasBoard, loadBoard } from "./boards.js";
import { countDown, showTimeLeft } from "./countdown.js";
import { h, patch } from "./dom.js";
import { BEGIN, noteTaught } from "./help.js";
import { press } from "./keys.js";
import { acknowledge, connect, send } from "./line.js";
import { drawGone, drawPage, newsOf, titleOf } from "./pages.js";
import { UNFOLD } from "./play.js";
import { share } from "./share.js";
import { allowSound, playTune } from "./sound.js";
import { askToNotify, keepAskingForTurns, showTurns } from "./turns.js";
import { upload } from "./upload.js";

/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").SentPage} SentPage */

// Milliseconds for which an ending takes no input: a second tap, or a late key, was meant for the game.
const SETTLING = 700;

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const news = /** @type {HTMLElement} */ (document.getElementById("news"));

/** @type {SentPage | undefined} */
let page;
/** @type {Message | undefined} */
let latest; // the last page that came, or the word that there will be no more

/** @param {Message} message */
async function receive(message) {
  if (message.kind === "pong") return;
  if (message.kind === "named") {
    fetch("/cookie");
  } else if (message.kind === "gone") {
    latest = message;
    page = undefined;
    notice.textContent = "";
    patch(root, [drawGone(message)]);
    if (!message.may_retry) keepAskingForTurns();
  } else {
    latest = message;
    const play = "play" in message ? message.play : message;
    if (play?.kind === "play" && !hasBoard(play.board.game)) await loadBoard(play.board.game, root);
    if (latest === message) show(message);
  }
}

/** @param {boolean} isLost */
function showLoss(isLost) {
  root.classList.toggle("lost", isLost && Boolean(page));
  if (isLost && page) notice.textContent = "The connection is lost. Trying again…";
  else showNotice(page?.notice);
}

/** @param {SentPage} next */
function show(next) {
  if (next.kind === "ending" && page?.kind === "play" && !page.question && !page.onlooker) {
    root.classList.add("settling");
    setTimeout(() => root.classList.remove("settling"), SETTLING);
  }
  page = next;
  document.documentElement.dataset.theme = next.theme;
  showTurns(next.turns, titleOf(next));
  showNotice(next.notice);
  setText(news, newsOf(next));
  const before = root.firstChild;
  countDown(next.kind === "play" ? next.seconds_left : null);
  redraw();
  if (root.firstChild !== before) scrollTo(0, 0);
  if (next.frame) acknowledge(next.frame);
  if (next.tune) playTune(next.tune);
  arriveAt(next.place);
}

function redraw() {
  if (!page) return;
  patch(root, drawPage(page));
  document.body.classList.toggle("playing", Boolean(root.querySelector(".play")));
  const dialog = root.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  keepFocus();
  showTimeLeft();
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
  const box = wanted?.closest(".card, dialog");
  const isAsked = box && (!box.contains(holder) || box.matches("dialog"));
  if (wanted instanceof HTMLElement && (isLost || isAsked)) wanted.focus({ preventScroll: true });
}

/** Whether this is a game with sounds, or a match, in which a turn may have to be called. */
function maySound() {
  return page?.kind === "play" && (page.sounds || page.status !== "");
}

/** @param {string} action */
function act(action) {
  if (action === BEGIN && page?.kind === "play") {
    noteTaught(page.board.game);
    redraw();
  } else if (action === UNFOLD) {
    send("away"); // which pauses a game that runs by itself
  } else if (action === "notify") {
    askToNotify().then((answer) => setText(notice, answer));
  } else {
    send(`do ${action}`);
  }
}

root.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest("[data-action], [data-share], [data-place]");
  const { action, place, share: text, way } = /** @type {HTMLElement | null} */ (control)?.dataset ?? {};
  root.classList.toggle("unfolded", action === UNFOLD && !root.classList.contains("unfolded"));
  if (!control || (way && event.detail)) return; // such a button has acted already, as the finger came down
  event.preventDefault();
  if (action) act(action);
  else if (place) send(`go ${place}`);
  else if (text) share(text).then((answer) => setText(notice, answer));
  if (maySound()) allowSound();
  // After a click with a pointer, Space and Enter should go to the game, and not press that button again.
  if (event.detail && page?.kind === "play") root.querySelector("main")?.focus({ preventScroll: true });
});

root.addEventListener("submit", (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (root.querySelector("form [data-focus]"));
  if (page?.kind === "question" && page.many_lines) return upload(field.value, page.largest_upload, notice);
  // Of invisible characters, the hall takes only the joiners of Persian and of emoji.
  const visible = field.value.replace(/(?![\u200c\u200d])[\p{Cf}\p{Co}\p{Cs}]/gu, "");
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
  const firstCard = /** @type {HTMLElement | null} */ (root.querySelector(`[data-action=${BEGIN}]`));
  if (root.classList.contains("settling") || (page?.kind === "ending" && event.repeat))
    event.preventDefault();
  else if (firstCard && event.key === "Escape") firstCard.click();
  else if (page && !firstCard) press(event, page);
  if (maySound()) allowSound();
});
watchHistory((address) => send(`go ${address}`));
addEventListener("resize", redraw);
connect({ receive, showLoss });
