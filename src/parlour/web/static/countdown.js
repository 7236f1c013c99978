// The time left for a move. The hall sends it with each page, and between pages it runs down here.

let ends = 0; // on the clock of `Date.now`, which unlike the others goes on while a phone sleeps
let timer = 0;

/** @param {number | null} seconds with null, nothing is counted */
export function countDown(seconds) {
  clearInterval(timer);
  if (seconds === null) return;
  ends = Date.now() + seconds * 1000;
  timer = setInterval(showTimeLeft, 1000);
}

export function showTimeLeft() {
  const left = Math.max(Math.round((ends - Date.now()) / 1000), 0);
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  document.querySelector(".countdown")?.replaceChildren(text);
}
