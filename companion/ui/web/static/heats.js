// What a phone shows for the heat that is called: race it, postpone it, or enter its result.

/** @import { Content } from "./dom.js" */
/** @import { CallTable } from "./types.js" */

import { button, byId, fill, make } from "./dom.js";
import { actionButton, noteNewButtons, send, yesOrNo } from "./requests.js";
import { askedText } from "./wording.js";

/**
 * @param {CallTable} table
 * @param {number[]} order The lanes that have been tapped so far, in finishing order.
 * @returns {Content}
 */
export function heatControls(table, order = []) {
  const { racers } = table;
  const heading = [make("h2", {}, askedText(table)), table.lines.slice(1).map((line) => line && make("p", {}, line))];

  /** @param {number[]} lanes */
  function showOrder(lanes) {
    fill(byId("answer"), heatControls(table, lanes));
    noteNewButtons();
  }

  /** @param {number} lane */
  function addToOrder(lane) {
    const lanes = [...order, lane];
    if (lanes.length >= racers.length - 1) send({ action: "record", lanes });
    else showOrder(lanes);
  }

  if (table.needs_yes) return [heading, yesOrNo()];
  if (order.length > 0) {
    return [
      make("h2", {}, `Who came after ${racers[order[order.length - 1]]}?`),
      racers.map((name, lane) => !order.includes(lane) && button(name, () => addToOrder(lane), "wide")),
      button("The rest share a place", () => send({ action: "record", lanes: order }), "wide"),
      button("Back", () => showOrder(order.slice(0, -1)), "wide"),
    ];
  }
  return [
    heading,
    racers.length > 0 && [actionButton("Race", "race", "main wide"), actionButton("Not here, race later", "postpone", "wide")],
    racers.map((name, lane) => button(`${name} won on another track`, () => addToOrder(lane), "wide")),
    actionButton("Undo", "undo_decision", "wide"),
    table.has_lobby && actionButton("Other games", "lobby", "wide"),
  ];
}
