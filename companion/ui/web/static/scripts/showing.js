// Showing new HTML that may have a game's picture in it.

import { all } from "./dom.js";
import { morph } from "./morph.js";
import { movePieces, prefersNoMotion } from "./pieces.js";

const SLIDE_MS = 500;
const TEXT_SCALES = [1, 0.88, 0.77, 0.68, 0.6, 0.53, 0.47];

/**
 * @param {HTMLElement} root
 * @param {string} html
 */
export function showHtml(root, html) {
  const tops = new Map(all(root, "[data-slides]").map((row) => [row, row.offsetTop]));
  morph(root, html);
  fitTexts(root);
  movePieces(root);
  for (const [row, top] of prefersNoMotion() ? [] : tops) {
    const start = `translateY(${top - row.offsetTop}px)`;
    if (top !== row.offsetTop) row.animate({ transform: [start, "none"] }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}

/**
 * Nobody scrolls a TV, so a text with `data-fit` is as large as still fits its box.
 * If the smallest size is too large, its lines are run together.
 * @param {ParentNode} root
 */
export function fitTexts(root) {
  for (const text of all(root, "[data-fit]")) {
    const fits = () => text.scrollHeight <= text.clientHeight + 1;
    text.classList.remove("run-on");
    for (const scale of TEXT_SCALES) {
      text.style.setProperty("--fit", String(scale));
      if (fits()) break;
    }
    text.classList.toggle("run-on", !fits());
  }
}

addEventListener("resize", () => fitTexts(document));
