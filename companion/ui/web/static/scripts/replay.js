// Replaying a game, move by move.

import { byId, on } from "./dom.js";
import { showError } from "./errors.js";
import "./home.js";
import { movePieces } from "./pieces.js";
import { htmlAt } from "./server.js";
import { fitTexts, showHtml } from "./showing.js";

const MS_A_MOVE = 2200;

const slider = /** @type {HTMLInputElement} */ (byId("move"));
let timer = 0;
let isAsking = false;

/** While one move is on its way, the slider may have gone on. */
async function showMove() {
  byId("where").textContent = `${slider.value} of ${slider.max}`;
  if (isAsking) return;
  isAsking = true;
  for (let shown = ""; shown !== slider.value; ) {
    const html = await htmlAt(`${location.pathname}/moves/${(shown = slider.value)}`);
    if (html) showHtml(byId("replay"), html);
    showError(html ? "" : "No answer came from the companion.");
  }
  isAsking = false;
}

/** @param {number} moves */
function goBy(moves) {
  slider.stepUp(moves);
  showMove();
  if (slider.value === slider.max) setPlaying(false);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(() => goBy(1), MS_A_MOVE) : 0;
  byId("play").setAttribute("aria-pressed", String(isPlaying));
}

on("click", "#play", () => {
  if (!timer && slider.value === slider.max) slider.value = "0";
  setPlaying(!timer);
  showMove();
});
on("click", "[data-by]", (button) => {
  setPlaying(false);
  goBy(Number(button.dataset.by));
});
on("input", "#move", () => {
  setPlaying(false);
  showMove();
});
fitTexts(document);
movePieces(byId("replay"));
