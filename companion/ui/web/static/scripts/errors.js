// Showing why something was not done, where the person is looking.

import { byId } from "./dom.js";

const SHOWN_MS = 12000;

let timer = 0;

/** @param {string} [text] Without one, the last error is taken away. */
export function showError(text = "") {
  const error = byId("error");
  const sheet = document.getElementById("sheet");
  // Only an open sheet's own content can lie on top of it.
  if (sheet instanceof HTMLDialogElement) (sheet.open ? sheet : document.body).append(error);
  error.textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(showError, SHOWN_MS);
}
