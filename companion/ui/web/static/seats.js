// Taking a player's seat on a phone.

/** @import { GameTable, Own, SeatRequest } from "./types.js" */

import { post } from "./connection.js";
import { make } from "./dom.js";
import { showError } from "./requests.js";

/**
 * @param {GameTable} table
 * @param {Own} own
 */
export function seatMenu(table, { seat = "" }) {
  const names = seat && !table.players.includes(seat) ? [...table.players, seat] : table.players;
  const options = names.map((name) =>
    make("option", { value: name, selected: name === seat }, name, name !== seat && table.taken.includes(name) && " (taken)"));
  const menu = make("select", { "aria-label": "Your seat" }, make("option", { value: "" }, "No seat"), options);
  menu.onchange = async () => {
    if (!(await takeSeat(menu.value))) menu.value = seat;
  };
  return menu;
}

/**
 * Takes the seat that this phone had before, such as after a restart, if it is free.
 * @param {GameTable} table
 * @param {Own} own
 */
export function retakeSeat(table, own) {
  const name = localStorage.getItem("seat");
  if (name && !own.seat && table.players.includes(name) && !table.taken.includes(name)) takeSeat(name);
}

/**
 * @param {string} name A player, or "" for no seat.
 * @returns {Promise<boolean>} Whether it worked.
 */
async function takeSeat(name) {
  // The next snapshot can come before the reply, and must not make the phone retake its old seat.
  localStorage.removeItem("seat");
  /** @type {SeatRequest} */
  const request = { who: name || null };
  const { error } = await post("/seat", request);
  if (!error) localStorage.setItem("seat", name);
  showError(error);
  return !error;
}
