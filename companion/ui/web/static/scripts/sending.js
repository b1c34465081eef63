// Sending a remote's requests, one at a time, and showing the reply.

import { byId, jsonOf, on } from "./dom.js";
import { showError } from "./errors.js";
import { ask, phoneSecret } from "./server.js";
import { AFTER_A_CHANGE_MS, pauseTaps, resumeTaps } from "./tap_pause.js";
import { closeSheet, openSheet } from "./sheet.js";

let isSending = false;

/**
 * @param {HTMLElement} control The request answers the view that this was drawn for.
 * @param {object} request
 */
export async function send(control, request) {
  if (isSending) return;
  const seen = control.closest("[data-seen]")?.getAttribute("data-seen");
  setSending(true);
  const { error, sheet } = await ask(`${document.body.dataset.base}/act`, { ...request, seen, phone: phoneSecret() });
  setSending(false);
  if (sheet) openSheet(sheet);
  else if (!error) closeSheet();
  showError(error);
  // A die that belongs with the last one may be tapped straight after it.
  const table = byId("table");
  if ("chosen" in request && table.querySelector("[data-follows]")) resumeTaps(table);
  else if (table.querySelector("[data-call]")) pauseTaps(table, "taps-paused", AFTER_A_CHANGE_MS);
  else pauseTaps(table);
}

/**
 * While a request is on its way, the buttons ignore taps.
 * @param {boolean} value
 */
export function setSending(value) {
  isSending = value;
  for (const id of ["table", "sheet-content"]) byId(id).classList.toggle("busy", value);
}

on("click", "[data-send]", (button) => send(button, jsonOf(button, "send")));
