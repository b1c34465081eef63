// Moving a piece on the track. The server says which spot a point means, and draws the piece there.

import { on } from "./dom.js";
import { newestOnly } from "./newest.js";
import { fetchSheet } from "./sheet.js";

let draggedPiece = "";
const show = newestOnly(fetchSheet);

/**
 * @param {HTMLElement} track
 * @param {MouseEvent} event
 */
function moveTo(track, { clientX, clientY }) {
  const toPicture = track.querySelector("svg")?.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
  show(`place?${new URLSearchParams({ piece: draggedPiece, x: x.toFixed(), y: y.toFixed() })}`);
}

on("pointerdown", "[data-place]", (track, event) => {
  const touched = event.target instanceof Element && event.target.closest("[data-piece]")?.getAttribute("data-piece");
  draggedPiece = track.dataset.place || touched || "";
  if (track.dataset.place) moveTo(track, /** @type {PointerEvent} */ (event));
  else if (touched) show(`place?${new URLSearchParams({ piece: touched })}`);
});
on("pointermove", "[data-place]", (track, event) => draggedPiece && moveTo(track, /** @type {PointerEvent} */ (event)));
for (const ending of ["pointerup", "pointercancel"]) document.addEventListener(ending, () => (draggedPiece = ""));
