// Which script draws each kind of page, and what surrounds those that are no game.

import { drawAsked } from "./asking.js";
import { button, capitalised, h, paragraphs } from "./dom.js";
import { drawEnding } from "./ending.js";
import { drawFirstCard, drawHelp, isNewcomerTo } from "./help.js";
import { drawFrontPage, drawLogo, drawMenu } from "./menu.js";
import { drawPlay } from "./play.js";
import { drawScoreboard } from "./tables.js";

/** @typedef {import("./types.js").SentPage} SentPage */
/** @typedef {import("./dom.js").Child} Child */

const NAVIGATION = {
  "/": "Play",
  "/daily": "Daily",
  "/tables": "Scores",
  "/watch": "Watch",
  "/settings": "Settings",
};

/** @param {SentPage} page */
export function drawPage(page) {
  switch (page.kind) {
    case "play": {
      const board = drawPlay(page, page.question && card(drawAsked(page.question)));
      return isNewcomerTo(page) ? [board, drawFirstCard(page)] : [board];
    }
    case "ending":
      return [drawPlay(page.play, drawEnding(page))];
    case "help":
      return page.play ? [drawPlay(page.play, null), drawHelp(page)] : [drawHelp(page)];
    case "menu":
      return [sheet(page, page.title, isFrontPage(page) ? drawFrontPage(page) : drawMenu(page))];
    case "scoreboard":
      return [sheet(page, String(page.page), drawScoreboard(page))];
    case "key":
      return [sheet(page, "", h("h1", {}, "A new key"), paragraphs(page.text))];
    default:
      return [sheet(page, String(page.actions), h("h1.unseen", {}, "Parlour"), card(drawAsked(page)))];
  }
}

/** @param {import("./types.js").Gone} gone */
export function drawGone({ text, may_retry }) {
  const wayOn = may_retry
    ? h("p.faint", {}, "This page comes back by itself when the hall does.")
    : h("a.button.primary", { href: location.pathname }, "Come in again");
  return h("main.sheet", { key: "gone" }, h("h1", {}, "Parlour"), h("p", { role: "alert" }, text), wayOn);
}

/** @param {SentPage} page */
export function titleOf(page) {
  const play = page.kind === "ending" ? page.play : page;
  if (play.kind === "play") return `${capitalised(play.board.game)} · Parlour`;
  return "title" in play && play.title && page.place !== "/" ? `${play.title} · Parlour` : "Parlour";
}

/**
 * What a screen reader should say when this page comes.
 * @param {SentPage} page
 */
export function newsOf(page) {
  if (page.kind === "ending") return [page.play.board.news, page.headline, ...page.remarks].join(" ");
  if (page.kind !== "play") return "";
  return [page.board.news, ...page.talk, page.note].join(" ").trim();
}

/**
 * @param {SentPage} page
 * @param {string} identity what makes it another page, and not a change to the same one
 * @param {Child[]} content
 */
function sheet(page, identity, ...content) {
  const hasNavigation = page.kind === "menu" || page.kind === "scoreboard";
  return h(
    "div.frame-of-sheet",
    { key: `${page.kind} ${identity}` },
    h("header.top", {}, isFrontPage(page) ? [drawLogo("PARLOUR"), drawName(page)] : drawWaysBack(page)),
    h("main.sheet", { tabindex: -1, "data-focus": true }, content),
    hasNavigation && drawNavigation(page),
  );
}

/** @param {SentPage} page */
function isFrontPage(page) {
  return page.kind === "menu" && page.entries.some((entry) => entry.picture);
}

/** @param {SentPage} page */
function drawName({ name }) {
  const attributes = { type: "button", "data-place": name ? "/devices" : "/name" };
  return h(
    "button.name",
    { ...attributes, "aria-label": name ? `Your name: ${name}` : null },
    name || "Your name",
  );
}

/** @param {SentPage} page */
function drawWaysBack(page) {
  const hasBack = page.kind !== "text" && page.actions.includes("back");
  const home = h("button.quiet", { type: "button", "data-place": "/" }, "Parlour");
  return [hasBack ? button("back", "‹ Back", { class: "quiet" }) : h("span"), home];
}

/** @param {SentPage} page */
function drawNavigation(page) {
  const links = Object.entries(NAVIGATION).map(([place, name]) =>
    h("a", { href: place, "data-place": place, "aria-current": page.place === place && "page" }, name),
  );
  return h("nav", {}, links);
}

/** @param {Child[]} content */
function card(...content) {
  return h("section.card", { key: "card" }, content);
}
