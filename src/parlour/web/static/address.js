// Keeps the address bar, and so the browser's Back, in step with where the hall says that we are.

const WITHIN = "?in"; // ends the address of any page within a section, such as a lesson

let wanted = ""; // the hall's last word
let settled = ""; // the last address at which the hall and the address bar agreed
let isReturning = false; // we have asked the browser to go back, and it has yet to

/** Whatever else a link may have had added to it is left out. */
export function here() {
  return location.pathname + (location.search === WITHIN ? WITHIN : "");
}

/** @param {string} address */
export function arriveAt(address) {
  wanted = address;
  if (isReturning) return;
  if (!settled && !history.state && address.startsWith("/join/")) {
    // A friend comes from another site. With our menu put behind the game, their Back stays with us.
    history.replaceState(null, "", "/");
    settled = "/";
  }
  if (address !== here()) {
    const isRedirected = settled !== here() && address !== settled;
    if (isRedirected) {
      history.replaceState(history.state, "", address);
    } else if (history.state?.cameFrom === address) {
      isReturning = true; // our own Back button should not leave a step for the browser's to undo
      history.back();
    } else {
      history.pushState({ cameFrom: here() }, "", address);
    }
  }
  settled = address;
}

/** @param {(address: string) => void} go called when the person goes back or forward */
export function watchHistory(go) {
  addEventListener("popstate", () => {
    if (!isReturning) return go(here());
    isReturning = false;
    arriveAt(wanted);
  });
}
