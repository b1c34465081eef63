// Replaying a game, move by move.

import { byId, on } from "./dom.js";
import { showError } from "./errors.js";
import "./home.js";
import { newestOnly } from "./newest.js";
import { movePieces } from "./pieces.js";
import { htmlAt } from "./server.js";
import { fitTexts, showHtml } from "./showing.js";

const MS_A_MOVE = 2200;

const slider = /** @type {HTMLInputElement} */ (byId("move"));
let timer = 0;

const fetchMove = newestOnly(async (number) => {
  const html = await htmlAt(`${location.pathname}/moves/${number}`);
  if (html) showHtml(byId("replay"), html);
  showError(html ? "" : "No answer came from the companion.");
});

function showMove() {
  byId("where").textContent = `${slider.value} of ${slider.max}`;
  fetchMove(slider.value);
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
