// Every kind of page but a game in play.

import { button, capitalised, h } from "./dom.js";
import { drawPlay } from "./play.js";
import { drawLongField } from "./upload.js";

/** @typedef {import("./types.js").SentPage} SentPage */
/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("./dom.js").Child} Child */

const TONES = ["foe", "prize", "good", "you", "accent"];
const BARS = "▁▂▃▄▅▆▇█";

/** @param {SentPage} page */
export function drawPage(page) {
  switch (page.kind) {
    case "play":
      return drawPlay(page, page.question && card(drawAsked(page.question)));
    case "ending":
      return drawPlay(page.play, drawEnding(page));
    case "menu":
      return sheet(page, page.title, drawMenu(page));
    case "scoreboard":
      return sheet(page, "", h("h1", {}, "Scores"), drawScoreboard(page));
    case "help":
      return sheet(page, page.title, h("h1", {}, page.title), paragraphs(page.text), drawKeys(page.keys));
    case "key":
      return sheet(page, "", h("h1", {}, "A new key"), paragraphs(page.text));
    default:
      return sheet(page, JSON.stringify(page.actions), h("h1.unseen", {}, "Parlour"), card(drawAsked(page)));
  }
}

/** @param {string} reason */
export function drawGone(reason) {
  const again = h("a.button.primary", { href: location.pathname }, "Come in again");
  return h("main.sheet", { key: "gone" }, h("h1", {}, "Parlour"), h("p", { role: "alert" }, reason), again);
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
  const isHome = page.place === "/" && page.kind === "menu";
  const hasBack = !isHome && page.kind !== "text" && page.actions.includes("back");
  const home = h("button.quiet", { type: "button", "data-place": "/" }, "Parlour");
  return h(
    "div",
    { key: `${page.kind} ${identity}` },
    !isHome && h("header.top", {}, hasBack ? button("back", "‹ Back", { class: "quiet" }) : h("span"), home),
    h("main.sheet", { tabindex: -1, "data-focus": true }, content),
  );
}

/** @param {Child[]} content */
function card(...content) {
  return h("section.card", { key: "card" }, content);
}

/** @param {string} text */
function paragraphs(text) {
  return text.split("\n\n").map((paragraph) => h("p", {}, paragraph));
}

/** @param {import("./types.js").Menu} menu */
function drawMenu(menu) {
  const letters = [...menu.logo].map((letter, n) => h("span", { class: TONES[n % TONES.length] }, letter));
  return [
    menu.logo && h("div.logo", { "aria-hidden": "true" }, letters),
    h("h1", { class: menu.logo && "subtitle" }, menu.title),
    menu.text && h("div.about", { key: "about" }, paragraphs(menu.text)),
    menu.link && h("section.card", { key: "link" }, drawQr(menu.qr), drawShared(menu.link)),
    menu.chart.length > 1 && drawTrend(menu.chart),
    menu.tables.map((table) => drawTable(table, false)),
    menu.entries.length ? h("ul.menu", {}, menu.entries.map(drawEntry)) : h("p.faint", {}, menu.empty),
    menu.footer && h("p.footer", {}, menu.footer),
  ];
}

/** @param {import("./types.js").Entry} entry */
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

/** @param {import("./types.js").Text | import("./types.js").Question} page */
function drawAsked(page) {
  if (page.kind === "question") return drawQuestion(page);
  const shared = page.link || (page.share ? page.text : "");
  return [
    page.title && h("h2", {}, page.title),
    !page.share && h("div", { id: "asked" }, paragraphs(page.text)),
    page.qr.length > 0 && drawQr(page.qr),
    shared && drawShared(shared),
    drawOffers(page.offers, !shared, !page.share && "asked"),
  ];
}

/** @param {string} text */
function drawShared(text) {
  return [h("p.shared", {}, text), h("button.primary", { type: "button", "data-share": text }, "Share")];
}

/** @param {import("./types.js").Question} question */
function drawQuestion(question) {
  const field = h("input", {
    type: question.hidden ? "password" : "text",
    value: question.default,
    maxlength: question.limit,
    autocomplete: "off",
    autocapitalize: "none",
    "data-focus": true,
  });
  return h(
    "form",
    { key: question.prompt },
    question.explanation && h("p", {}, question.explanation),
    question.many_lines ? drawLongField(question) : h("label", {}, question.prompt, field),
    h("div.buttons", {}, h("button.primary", { type: "submit" }, "OK"), button("back", "Cancel")),
    question.offers.length > 0 &&
      h(
        "div.buttons",
        {},
        question.offers.map((offer) => button(offer.action, capitalised(offer.label))),
      ),
  );
}

/**
 * @param {import("./types.js").Offer[]} offers
 * @param {boolean} firstLeads
 * @param {string | false} describedBy the id of the text that they answer
 */
function drawOffers(offers, firstLeads, describedBy) {
  const buttons = offers.map((offer, index) =>
    button(offer.action, capitalised(offer.label), {
      class: index === 0 && firstLeads && "primary",
      "data-focus": index === 0,
      "aria-describedby": describedBy,
    }),
  );
  return h("div.buttons", {}, buttons);
}

/** @param {string[]} rows */
function drawQr(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((sign, x) => (sign === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const attributes = {
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": "The link's QR code",
  };
  return h("svg.qr", attributes, h("path", { d: squares.join("") }));
}

/** @param {import("./types.js").Ending} ending */
function drawEnding(ending) {
  const placed = ending.tables.filter((table) => table.mine !== null);
  return h(
    "section.card",
    { key: "ending", class: ending.won && "won" },
    ending.won && h("p.cheer", {}, "Victory!"),
    h("h2", { id: "headline" }, ending.headline),
    placed.map((table) => h("p.good", {}, `${table.title}: place ${table.skipped + Number(table.mine) + 1}`)),
    ending.remarks.map((remark) => h("p", {}, remark)),
    drawOffers(ending.offers, true, "headline"),
    ending.tables.filter((table) => table.rows.length).map((table) => drawTable(table, false)),
  );
}

/** @param {import("./types.js").Scoreboard} page */
function drawScoreboard(page) {
  const tabs = (/** @type {string} */ verb, /** @type {string[]} */ titles, /** @type {number} */ chosen) =>
    h(
      "div.buttons.tabs",
      {},
      titles.map((title, n) => button(`${verb} ${n}`, title, { "aria-pressed": String(n === chosen) })),
    );
  return [
    tabs("game", page.games, page.game),
    tabs("tab", page.tabs, page.tab),
    page.dated &&
      h("div.buttons", {}, button("earlier", "‹ The day before"), button("later", "The next day ›")),
    page.table.rows.length ? drawTable(page.table, page.replays) : h("p.faint", {}, "No scores yet"),
    drawPaging(page),
  ];
}

/** @param {import("./types.js").Scoreboard} page */
function drawPaging(page) {
  const [higher, lower] = ["higher", "lower"].map((action) => page.actions.includes(action));
  if (!higher && !lower) return null;
  return h(
    "div.buttons",
    { key: "paging" },
    higher && button("higher", `‹ Page ${page.page - 1}`),
    lower && button("lower", `Page ${page.page + 1} ›`),
  );
}

/**
 * @param {Table} table
 * @param {boolean} replays
 */
function drawTable(table, replays) {
  const rows = table.rows.map((row, index) => {
    const label = `Replay place ${table.skipped + index + 1}`;
    const replay = button(`row ${index}`, "▶", { class: "quiet", "aria-label": label });
    const cells = row.map((cell) => h("td", {}, drawCell(cell)));
    return h("tr", { class: index === table.mine && "mine" }, replays && h("td", {}, replay), cells);
  });
  const heading = [replays && h("th", {}, "Replay"), table.heading.map((name) => h("th", {}, name))];
  return h(
    "div.scroller",
    { tabindex: 0, role: "region", "aria-label": table.title, class: table.wraps && "wraps" },
    h("table", {}, h("caption", {}, table.title), h("thead", {}, h("tr", {}, heading)), h("tbody", {}, rows)),
  );
}

/** @param {Table["rows"][0][0]} cell */
function drawCell(cell) {
  if (typeof cell !== "object") return cell;
  if (Array.isArray(cell)) return chartOf(cell);
  const filled = h("i", { style: `width: ${(100 * cell.part) / cell.whole}%` });
  return [h("span.bar", {}, filled), `${cell.part} of ${cell.whole}`];
}

/** @param {number[]} scores */
function chartOf(scores) {
  const least = Math.min(0, ...scores);
  const span = Math.max(1, ...scores) - least;
  const bars = scores.map((score) => BARS[Math.floor(((score - least) * (BARS.length - 1)) / span)]);
  return h("span", { role: "img", "aria-label": scores.join(", ") }, bars.join(""));
}

/** @param {number[]} figures at least two, the oldest first */
function drawTrend(figures) {
  const [least, most] = [Math.min(...figures), Math.max(...figures)];
  const points = figures.map((figure, x) => `${x},${(most - figure) / (most - least || 1)}`);
  const frame = { viewBox: `0 -0.05 ${figures.length - 1} 1.1`, preserveAspectRatio: "none" };
  const label = `From ${figures[0]} to ${figures.at(-1)}, between ${least} and ${most}`;
  return h(
    "div.trend",
    { key: "trend", role: "img", "aria-label": label },
    h("div.faint", {}, h("span", {}, most), h("span", {}, least)),
    h("svg", frame, h("polyline", { points: points.join(" ") })),
  );
}

/** @param {[string, string][]} keys */
function drawKeys(keys) {
  return h(
    "dl.keys.needs-keys",
    {},
    keys.map(([names, does]) => [h("dt", {}, h("kbd", {}, names)), h("dd", {}, does)]),
  );
}
