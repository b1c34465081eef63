// The sheet that slides over a remote.

import { byId, on } from "./dom.js";
import { showError } from "./errors.js";
import { ask, phoneSecret } from "./server.js";
import { pauseTaps } from "./tap_pause.js";
import { showHtml } from "./showing.js";

/** An open sheet has an entry in the browser's history, so that Back closes it and stays in the game. */
const SHEET_IS_OPEN = "a sheet is open";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const content = byId("sheet-content");
let lastAskedFor = 0;

/** @param {string} path Its name, and what it is about. */
export async function fetchSheet(path) {
  const number = ++lastAskedFor;
  const query = `${path.includes("?") ? "&" : "?"}phone=${phoneSecret()}`;
  const { sheet, error } = await ask(`${document.body.dataset.base}/sheets/${path}${query}`);
  if (number !== lastAskedFor) return;
  if (sheet) openSheet(sheet);
  showError(error);
}

/** @param {string} html */
export function openSheet(html) {
  if (!dialog.open) content.replaceChildren();
  const before = content.firstElementChild;
  showHtml(content, html);
  if (!dialog.open) dialog.showModal();
  if (history.state !== SHEET_IS_OPEN) history.pushState(SHEET_IS_OPEN, "");
  if (content.firstElementChild !== before) {
    pauseTaps(content);
    byId("sheet-title").focus();
  }
  document.dispatchEvent(new Event("shown"));
}

export function closeSheet() {
  lastAskedFor++;
  if (!dialog.open) return;
  dialog.close();
  pauseTaps(byId("table"));
}

on("click", "[data-sheet]", (button) => fetchSheet(button.dataset.sheet ?? ""));
on("click", "[data-close]", closeSheet);
dialog.addEventListener("click", ({ target }) => {
  const isOutside = target === dialog && !content.classList.contains("taps-paused");
  if (isOutside && !content.classList.contains("busy")) closeSheet();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (dialog.contains(byId("error"))) showError();
  if (history.state === SHEET_IS_OPEN) history.back();
});
addEventListener("popstate", () => dialog.open && closeSheet());
