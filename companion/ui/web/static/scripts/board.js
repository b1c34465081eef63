// A tournament's own page for a TV.

import "./loading.js";
import { showPage } from "./paging.js";
import { keepRefreshing } from "./refreshing.js";
import { fitTexts } from "./showing.js";
import { keepScreenAwake } from "./switches.js";

function draw() {
  showPage();
  fitTexts(document);
}

document.addEventListener("refreshed", draw);
draw();
keepScreenAwake();
keepRefreshing();
