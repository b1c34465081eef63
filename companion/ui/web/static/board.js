// Any game's board, and the last move. A piece is told by its number as well as its colour.

/** @import { GameTable, Road, Row, EventText, Square } from "./types.js" */

import { make } from "./dom.js";

/**
 * For each face, the cells of a three-by-three grid that have a pip.
 * @type {Record<string, number[] | undefined>}
 */
const PIPS = { 1: [5], 2: [1, 9], 3: [1, 5, 9], 4: [1, 3, 7, 9], 5: [1, 3, 5, 7, 9], 6: [1, 3, 4, 6, 7, 9] };
const SEATS = 8;

/**
 * @param {number | string} face
 * @param {boolean} pipped
 */
export function die(face, pipped) {
  const pips = (PIPS[face] ?? []).map((cell) =>
    make("i", { style: { "grid-area": `${Math.ceil(cell / 3)} / ${((cell - 1) % 3) + 1}` } }));
  const properties = { className: pipped ? "die" : "die symbol", role: "img", "aria-label": face };
  return make("span", properties, pipped ? pips : make("b", {}, face));
}

/** @param {EventText} eventText */
const sentence = (eventText) => make("span", { className: eventText.tone }, `${eventText.text} `);

/** @param {GameTable} table */
export function lastMove(table) {
  const headlines = table.sayings.filter((eventText) => eventText.headline);
  const details = table.sayings.filter((eventText) => !eventText.headline);
  const length = headlines.reduce((sum, eventText) => sum + eventText.text.length, 0);
  return [
    table.dice.length > 0 && make("div", { className: "dice" }, table.dice.map((face) => die(face, table.pipped))),
    make("div", { className: "words" },
      length > 0 && make("p", { className: length > 48 ? "headline long" : "headline" }, headlines.map(sentence)),
      make("p", {}, details.map(sentence)),
      table.seat_news && make("p", { className: "bad" }, table.seat_news),
      table.notes.length > 0 && make("p", { className: "note" }, table.notes.join(" "))),
  ];
}

/** @param {GameTable} table */
export function board(table) {
  const rows = table.rows.map((row, index) => !row.retired && boardRow(row, index, table));
  return [
    table.road && road(table.road),
    make("ol", { className: "rows" }, rows),
    table.board_notes.length > 0 && make("p", { className: "faint" }, table.board_notes.join(" ")),
  ];
}

/** @param {number} index */
const piece = (index) => make("b", { className: `piece seat-${index % SEATS}` }, index + 1);

/**
 * @param {Row} row
 * @param {number} index
 * @param {GameTable} table
 */
function boardRow(row, index, table) {
  const isOnTurn = table.prompts.some((prompt) => prompt.who === row.name);
  const badges = row.badges.map(([text, tone]) => make("span", { className: `badge ${tone}` }, text));
  const share = row.track ? Math.min(Math.max(row.track.at / row.track.length, 0), 1) : 0;
  return make("li", { "aria-current": isOnTurn },
    make("div", { className: "about" },
      piece(index), make("bdi", { className: "name" }, row.name), badges,
      row.track && make("span", { className: "where" }, row.where)),
    row.track && make("div", { className: `track seat-${index % SEATS}`, "aria-hidden": true, style: { "--share": share } },
      piece(index)));
}

/** @param {Road} road */
function road({ squares, legend }) {
  const lanes = Math.max(...squares.map((square) => Math.max(square.lanes, square.pieces.length)));
  /**
   * @param {Square} square
   * @param {number} lane
   */
  const cell = (square, lane) =>
    make("span", { className: lane < square.lanes ? "lane" : "lane wall" }, lane in square.pieces && piece(square.pieces[lane]));
  const cells = squares.map((square) =>
    make("div", { className: square.line_after ? "square line" : "square" },
      make("small", {}, square.label), Array.from({ length: lanes }, (_, lane) => cell(square, lane)),
      make("small", { className: "marks" }, square.marks)));
  return [make("div", { className: "road", "aria-hidden": true, style: { "--squares": squares.length } }, cells), make("p", { className: "faint" }, legend)];
}
