// A tournament between its heats: its standings or its bracket.

/** @import { Heat, Tournament } from "./types.js" */

import { make } from "./dom.js";

const ROWS_A_TABLE = 12;
/** @type {Record<string, string | undefined>} */
const STAGE_NAMES = { losers: ", second chance", grand: ", grand final" };

/**
 * @param {Tournament} tournament
 * @param {string[]} lines Shown in place of the bracket, such as the podium.
 */
export function tournamentBoard({ headings, standings, bracket, on_deck: onDeck }, lines = []) {
  const [first, second] = [standings.slice(0, ROWS_A_TABLE), standings.slice(ROWS_A_TABLE)]
    .map((rows) => rows.length > 0 && standingsTable(headings, rows));
  if (lines.length > 0) {
    return layout(onDeck, make("ul", { className: "praise" }, lines.map((line) => line && make("li", {}, line))), first);
  }
  if (bracket.length > 0) {
    // A bracket of three rounds or more leaves no room for the standings.
    return layout(onDeck, make("div", { className: "bracket" }, bracket.map(round)), bracket.length < 3 && first);
  }
  return layout(onDeck, first, second);
}

/**
 * @param {string | null} onDeck
 * @param {(HTMLElement | false)[]} columns
 */
const layout = (onDeck, ...columns) => [
  onDeck && make("p", { className: "deck" }, `On deck: ${onDeck}`),
  make("div", { className: "event" }, columns),
];

/**
 * @param {string[]} headings
 * @param {Tournament["standings"]} rows
 */
const standingsTable = (headings, rows) =>
  make("table", {},
    make("thead", {}, make("tr", {}, headings.map((heading) => make("th", { scope: "col" }, heading)))),
    make("tbody", {}, rows.map((row) => make("tr", {}, row.map((cell) => make("td", {}, make("bdi", {}, cell)))))));

/** @param {Heat[]} heats */
const round = (heats) => make("div", { className: "round" }, heats.map(heat));

/** @param {Heat} heat */
function heat({ number, lanes, places, stage }) {
  const winners = places[0] ?? [];
  const racers = lanes.map((name) =>
    winners.includes(name) ? make("div", { className: "won" }, "✓ ", name) : make("div", {}, name));
  return make("div", { className: "heat" }, make("small", {}, `Heat ${number}${STAGE_NAMES[stage] ?? ""}`), racers);
}
