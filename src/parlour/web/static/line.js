// The WebSocket to the hall. It notices when that goes silent, and then sends nothing until it is back.

import { here } from "./address.js";
import { isNarrow } from "./device.js";

/** @typedef {import("./types.js").Message} Message */

// In milliseconds.
const PING_AFTER_AN_ACTION = 300;
const PING_IN_A_GAME = 600;
const SILENT_AFTER = 1100; // from a ping. It may be only slow, so the socket gets a while longer.
const GIVE_UP_AFTER = 4000;
const CONNECT_TIMEOUT = 8000;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 3000;
const ACKNOWLEDGE_EVERY = 60; // at most, to stay well within the hall's limit on input

/** @type {WebSocket | undefined} */
let socket;
/** @type {{ receive: (message: Message) => void, showLoss: (isLost: boolean) => void }} */
let listener;
let isLost = false;
let isOver = false; // the hall has sent us away for good
let isInAGame = false;
let retryDelay = FIRST_RETRY;
let acknowledgedAt = 0;
const timers = { ping: 0, silent: 0, giveUp: 0, retry: 0 };

/** @param {typeof listener} given */
export function connect(given) {
  listener = given;
  open();
  // A socket may die in the background, with no word of it.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) send("away");
    else if (socket) pingIn(0);
    else if (!isOver) open();
  });
}

/** @param {string} message */
export function send(message) {
  if (isLost) return;
  write(message);
  if (!timers.ping) pingIn(PING_AFTER_AN_ACTION);
}

/**
 * Say that a frame of a running game is on the screen. Without that the hall pauses the game.
 * @param {number} frame
 */
export function acknowledge(frame) {
  if (performance.now() < acknowledgedAt + ACKNOWLEDGE_EVERY) return;
  acknowledgedAt = performance.now();
  write(`seen ${frame}`);
}

/**
 * With the time, the hall can tell a message that has been held up on the way.
 * @param {string} message
 */
function write(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(`${Date.now()} ${message}`);
}

function open() {
  stopTimers();
  const query = `place=${encodeURIComponent(here())}${isNarrow ? "&narrow" : ""}`;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket?${query}`);
  timers.giveUp = setTimeout(retry, CONNECT_TIMEOUT);
  socket.onopen = () => write("seen 0");
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = retry;
}

/** @param {Message} message */
function hear(message) {
  stopTimers();
  if (message.kind === "gone") isOver = !message.may_retry;
  else retryDelay = FIRST_RETRY;
  if (message.kind !== "pong" && message.kind !== "named") isInAGame = message.kind === "play";
  setLost(false);
  if (isInAGame) pingIn(PING_IN_A_GAME);
  listener.receive(message);
}

/** @param {number} delay */
function pingIn(delay) {
  if (timers.giveUp) return; // an answer is already awaited
  clearTimeout(timers.ping);
  timers.ping = setTimeout(() => {
    if (document.hidden) return;
    write("ping");
    timers.silent = setTimeout(() => setLost(true), SILENT_AFTER);
    timers.giveUp = setTimeout(retry, GIVE_UP_AFTER);
  }, delay);
}

function retry() {
  stopTimers();
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
  }
  if (isOver) return;
  setLost(true);
  timers.retry = setTimeout(open, retryDelay);
  retryDelay = Math.min(2 * retryDelay, LONGEST_RETRY);
}

function stopTimers() {
  for (const timer of Object.values(timers)) clearTimeout(timer);
  Object.assign(timers, { ping: 0, silent: 0, giveUp: 0, retry: 0 });
}

/** @param {boolean} isSo */
function setLost(isSo) {
  if (isSo === isLost) return;
  isLost = isSo;
  listener.showLoss(isSo);
}
