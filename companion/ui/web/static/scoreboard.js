// The page for a TV.

/** @import { Table } from "./types.js" */

import { announce } from "./announcer.js";
import { board, lastMove } from "./board.js";
import { followSnapshots } from "./connection.js";
import { byId, fill, make } from "./dom.js";
import { speak } from "./speech.js";
import { tournamentBoard } from "./tournament.js";
import { askedText, idleText, titleText } from "./wording.js";

const ZOOMS = [1.45, 1.2, 1, 0.85, 0.72, 0.6, 0.5];

let isSpeechOn = false;

byId("speak").hidden = !("speechSynthesis" in window);
byId("speak").onclick = () => {
  isSpeechOn = !isSpeechOn;
  byId("speak").setAttribute("aria-pressed", String(isSpeechOn));
  byId("speak").textContent = `Speak: ${isSpeechOn ? "on" : "off"}`;
  if (!isSpeechOn) speechSynthesis.cancel();
};

/** Nobody scrolls a TV, so the board is as large as still fits. */
function fitToScreen() {
  for (const zoom of ZOOMS) {
    document.body.style.setProperty("--zoom", String(zoom));
    if (document.body.scrollHeight <= innerHeight) return;
  }
}

/** @param {Table} table */
function subtitle(table) {
  const { tournament } = table;
  if (table.mode !== "game") return tournament?.summary.slice(`${tournament.title}: `.length) ?? "";
  const onDeck = tournament?.on_deck ? `. On deck: ${tournament.on_deck}` : "";
  return `${table.course}, ${table.progress}${onDeck}`;
}

/** @param {Table} table */
function mainContent(table) {
  if (table.mode === "game") return board(table);
  if (table.mode === "call" && table.tournament) return tournamentBoard(table.tournament, table.lines.slice(1));
  return make("p", { className: "headline" }, idleText(table));
}

addEventListener("resize", fitToScreen);

followSnapshots(({ table }) => {
  fill(byId("title"), titleText(table));
  fill(byId("course"), subtitle(table));
  fill(byId("board"), mainContent(table));
  fill(byId("news"), table.mode === "game" && lastMove(table));
  fill(byId("asked"), askedText(table));
  fitToScreen();
  const news = announce(table);
  if (isSpeechOn) speak(news);
});
