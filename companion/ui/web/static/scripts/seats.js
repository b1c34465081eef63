// Taking a player's seat on a phone.

/** @import { Snapshot } from "./stream.js" */

import { jsonOf, on } from "./dom.js";
import { showError } from "./errors.js";
import { setSending } from "./sending.js";
import { ask, phoneSecret } from "./server.js";
import { closeSheet } from "./sheet.js";

const STORED = `seat at table ${document.body.dataset.table}`;

/**
 * Takes the seat that this phone had before, such as after a restart, if it is free.
 * @param {Snapshot} snapshot
 */
export function retakeSeat({ seat, free_seats: freeSeats }) {
  const name = localStorage.getItem(STORED);
  if (name && !seat && freeSeats.includes(name)) takeSeat(name);
}

/** @param {string | null} name */
async function takeSeat(name) {
  const before = localStorage.getItem(STORED);
  // The next snapshot can come before the reply, and must not make the phone retake its old seat.
  localStorage.removeItem(STORED);
  const { error } = await ask(`${document.body.dataset.base}/seat`, { who: name, phone: phoneSecret() });
  const held = error ? before : name;
  if (held) localStorage.setItem(STORED, held);
  return error;
}

on("click", "[data-seat]", async (button) => {
  setSending(true);
  const error = await takeSeat(jsonOf(button, "seat"));
  setSending(false);
  if (!error) closeSheet();
  showError(error);
});
