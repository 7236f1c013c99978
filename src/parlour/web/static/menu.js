// Menus, and the front page, which is one whose games are cards.

import { drawQr, drawShared } from "./asking.js";
import { button, h, paragraphs } from "./dom.js";
import { drawTable, drawTrend } from "./tables.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Menu} Menu */

const TONES = ["foe", "prize", "good", "you", "accent"];

/** @param {string} word */
export function drawLogo(word) {
  const letters = [...word].map((letter, n) => h("span", { class: TONES[n % TONES.length] }, letter));
  return h("div.logo", { "aria-hidden": "true" }, letters);
}

/** @param {Menu} menu */
export function drawFrontPage(menu) {
  const listed = menu.entries.filter((entry) => !entry.in_navigation && !entry.card);
  const cards = listed.filter((entry) => entry.picture);
  const firstCard = listed.indexOf(cards[0]);
  const waiting = listed.slice(0, firstCard);
  const others = listed.slice(firstCard).filter((entry) => !entry.picture);
  return [
    h("h1.unseen", {}, menu.title),
    menu.text && h("p.welcome", {}, menu.text),
    waiting.length > 0 && h("ul.menu.waiting", { key: "waiting" }, waiting.map(drawEntry)),
    h(
      "ul.games",
      { key: "games" },
      cards.map((card) => drawGameCard(card, menu)),
    ),
    h("ul.menu", { key: "others" }, others.map(drawEntry)),
    menu.footer && h("p.footer", {}, menu.footer),
  ];
}

/**
 * @param {Entry} game
 * @param {Menu} menu
 */
function drawGameCard(game, menu) {
  const picture = h("img", { src: `/static/pictures/${game.picture}.svg`, alt: "", width: 160, height: 100 });
  const extras = menu.entries.filter((entry) => entry.card === game.action);
  const drawExtra = (/** @type {Entry} */ extra) => {
    const state = !extra.key && extra.detail; // an entry with a key is the game's menu, whose detail is long
    const whose = h("span.unseen", {}, ` of ${game.action} `);
    return button(extra.action, [extra.label, whose, state && h("small", {}, state)]);
  };
  const words = [
    h("b", {}, game.label, " ", h("kbd.needs-keys", { "aria-hidden": "true" }, game.key)),
    h("span.faint", {}, game.detail),
  ];
  return h(
    "li",
    {},
    button(game.action, [picture, words], { class: "entry" }),
    h("div.extras", {}, extras.map(drawExtra)),
  );
}

/** @param {Menu} menu */
export function drawMenu(menu) {
  return [
    menu.logo && drawLogo(menu.logo),
    h("h1", { class: menu.logo && "subtitle" }, menu.title),
    menu.text && h("div.about", { key: "about" }, paragraphs(menu.text)),
    menu.link && h("section.card", { key: "link" }, drawQr(menu.qr), drawShared(menu.link)),
    menu.chart.length > 1 && drawTrend(menu.chart),
    menu.tables.map((table) => drawTable(table, false)),
    menu.entries.length ? h("ul.menu", {}, menu.entries.map(drawEntry)) : h("p.faint", {}, menu.empty),
    menu.footer && h("p.footer", {}, menu.footer),
  ];
}

/** @param {Entry} entry */
function drawEntry(entry) {
  const words = [
    h("b", {}, entry.label),
    h("span.faint", {}, entry.detail),
    entry.more && h("span.good", {}, entry.more),
  ];
  const content = [h("kbd.needs-keys", { "aria-hidden": "true" }, entry.key), h("span", {}, words)];
  const step = (/** @type {string} */ way, /** @type {string} */ sign) =>
    button(`${way} ${entry.action}`, sign, {
      class: "quiet",
      "aria-label": `${entry.label}: ${way} setting`,
    });
  return h(
    "li",
    { key: entry.action, class: `${entry.gap ? "gap" : ""} ${entry.needs_keys ? "needs-keys" : ""}` },
    entry.download
      ? h("a.button.entry", { href: entry.download, download: true }, content)
      : button(entry.action, content, { class: "entry" }),
    entry.setting &&
      h("span.setting", {}, step("previous", "‹"), h("output", {}, entry.setting), step("next", "›")),
  );
}
