// Showing the pages of a tournament's board in turn. Each new heat starts again at the first.

import { all } from "./dom.js";

const PAGE_MS = 8000;

let shownFor = "";
let since = Date.now();

export function showPage() {
  for (const pages of all(document, "[data-pages]")) {
    if (pages.dataset.pages !== shownFor) [shownFor, since] = [pages.dataset.pages ?? "", Date.now()];
    const turn = Math.floor((Date.now() - since) / PAGE_MS) % pages.children.length;
    Array.from(pages.children).forEach((page, index) => page.classList.toggle("shown", index === turn));
  }
}

setInterval(showPage, 500);
