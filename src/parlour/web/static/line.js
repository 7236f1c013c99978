// The WebSocket to the hall. When it is lost it connects again, and the hall sends the page that was up.

import { here } from "./address.js";

/** @typedef {import("./types.js").Message} Message */

const FIRST_WAIT = 250; // milliseconds
const LONGEST_WAIT = 8000;

/** @type {WebSocket | undefined} */
let socket;

/**
 * @param {(message: Message) => void} receive
 * @param {number} wait before trying again, should this attempt fail
 */
export function connect(receive, wait = FIRST_WAIT) {
  const address = `${location.origin.replace("http", "ws")}/socket?place=${encodeURIComponent(here())}`;
  let sentAway = false;
  let pause = wait;
  socket = new WebSocket(address);
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    sentAway = message.kind === "gone";
    pause = FIRST_WAIT;
    receive(message);
  };
  socket.onclose = () => {
    if (sentAway) return;
    receive({ kind: "lost" });
    setTimeout(() => connect(receive, Math.min(2 * pause, LONGEST_WAIT)), pause);
  };
}

/** @param {string} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}
