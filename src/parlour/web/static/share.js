// Passing a text or a link on.

/**
 * Returns what to tell the person, if anything.
 * @param {string} text
 */
export async function share(text) {
  if (navigator.share) {
    await navigator.share({ text }).catch(() => {}); // it rejects when the person changes their mind
    return "";
  }
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  }
  // Without https a page has neither of those. It can still copy what is selected.
  const shown = document.querySelector(".shared");
  if (shown) getSelection()?.selectAllChildren(shown);
  document.addEventListener("copy", (event) => putOnClipboard(event, text), { once: true });
  return document.execCommand("copy") ? "Copied." : "It is selected, for you to copy.";
}

/**
 * @param {ClipboardEvent} event
 * @param {string} text
 */
function putOnClipboard(event, text) {
  event.clipboardData?.setData("text/plain", text);
  event.preventDefault();
}
