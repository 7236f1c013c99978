// What is wrong with the page as it is laid out now: controls out of reach, covered or too small to tap.
() => {
  const faults = [];
  const play = document.querySelector("main.play");
  const top = document.querySelector("dialog[open]") ?? document.querySelector(".unfolded .controls") ?? document;
  const controls = [...top.querySelectorAll("button, a[href], input, textarea, [role=button]")];
  for (const control of controls.filter((each) => each.getClientRects().length)) {
    const name = control.getAttribute("aria-label") || control.textContent || control.tagName;
    // A game's own controls must be in view as they are. Elsewhere one may scroll.
    if (!play || control.closest(".result")) control.scrollIntoView({ block: "center", inline: "center" });
    const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
    const slack = control.closest(".field") ? width / 2 : 1; // a line at the edge has only its inner half
    const isInView = left > -slack && right < innerWidth + slack && top > -slack && bottom < innerHeight + slack;
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    // A keyboard, a board and a table of links cannot have more than WCAG's least.
    const least = control.closest(".letters, .field, td:has(a)") ? 24 : 38;
    const isBoardBehindACard = control.closest(".asking .board");
    if (!isInView && height < innerHeight) faults.push(`out of reach: ${name}`);
    else if (!control.contains(hit) && !control.disabled) faults.push(`covered: ${name}`);
    else if (Math.min(width, height) < least && !isBoardBehindACard) faults.push(`too small: ${name}`);
  }
  scrollTo(0, 0);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("wider than the screen");
  if (play && document.documentElement.scrollHeight > innerHeight + 1) faults.push("taller than the screen");
  if (play && !play.matches(".asking")) {
    const area = (element) => element.getBoundingClientRect().width * element.getBoundingClientRect().height;
    const board = play.querySelector(".floor") ?? play.querySelector(".field, .board");
    const others = [...play.querySelectorAll("header, .words, .controls, .hand > *, .map")];
    if (others.some((other) => area(other) > area(board)))
      faults.push("the board is not the largest");
    const picture = play.querySelector(".picture");
    if (picture && picture.getBoundingClientRect().height < 44) faults.push("no gallows");
  }
  return [...new Set(faults)].slice(0, 4);
};
