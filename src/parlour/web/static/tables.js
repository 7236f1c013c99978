// Tables and charts, and the page of scores.

import { button, h } from "./dom.js";

/** @typedef {import("./types.js").Table} Table */

const BARS = "▁▂▃▄▅▆▇█";

/** @param {import("./types.js").Scoreboard} page */
export function drawScoreboard(page) {
  const tabs = (/** @type {string} */ verb, /** @type {string[]} */ titles, /** @type {number} */ chosen) =>
    h(
      "div.buttons.tabs",
      { key: verb === "tab" ? page.game : verb },
      titles.map((title, n) => button(`${verb} ${n}`, title, { "aria-pressed": String(n === chosen) })),
    );
  return [
    h(
      "div.heading",
      {},
      h("h1", {}, "Scores"),
      page.actions.includes("past-games") && button("past-games", "Your past games ›", { class: "quiet" }),
    ),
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
export function drawTable(table, replays) {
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
export function drawTrend(figures) {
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
