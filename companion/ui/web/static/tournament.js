// A tournament between its heats.

import { make } from "./dom.js";

const ROWS_A_TABLE = 12;

export function tournament({ headings, standings, bracket, on_deck: onDeck }, lines = []) {
  const tables = [standings.slice(0, ROWS_A_TABLE), standings.slice(ROWS_A_TABLE)].filter((rows) => rows.length);
  return [
    onDeck && make("p", { className: "deck" }, `On deck: ${onDeck}`),
    make("div", { className: "event" },
      lines.length > 0 && make("ul", { className: "praise" }, lines.filter(Boolean).map((line) => make("li", {}, line))),
      !lines.length && bracket.length > 0 && make("div", { className: "bracket" }, bracket.map(round)),
      (lines.length > 0 || bracket.length < 3) && tables.slice(0, lines.length || bracket.length ? 1 : 2).map((rows) => table(headings, rows))),
  ];
}

const table = (headings, rows) =>
  make("table", {},
    make("thead", {}, make("tr", {}, headings.map((heading) => make("th", { scope: "col" }, heading)))),
    make("tbody", {}, rows.map((row) => make("tr", {}, row.map((cell) => make("td", {}, make("bdi", {}, cell)))))));

const round = (heats) => make("div", { className: "round" }, heats.map(heat));

function heat({ number, lanes, places, stage }) {
  const winners = places[0] ?? [];
  const racer = (name) => make("div", { className: winners.includes(name) ? "won" : "" }, winners.includes(name) && "✓ ", name);
  const caption = `Heat ${number}${{ losers: ", second chance", grand: ", grand final" }[stage] ?? ""}`;
  return make("div", { className: "heat" }, make("small", {}, caption), lanes.map(racer));
}
