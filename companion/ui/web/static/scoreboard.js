import { board, news } from "./board.js";
import { byId, fill, make } from "./dom.js";
import { announcer, askedOf, follow, idle } from "./live.js";
import { tournament } from "./tournament.js";

const ZOOMS = [1.45, 1.2, 1, 0.85, 0.72, 0.6, 0.5];

const announce = announcer();
let speaks = false;
let lastPrompt = null;

byId("speak").hidden = !("speechSynthesis" in window);
byId("speak").onclick = () => {
  speaks = !speaks;
  byId("speak").setAttribute("aria-pressed", speaks);
  byId("speak").textContent = `Speak: ${speaks ? "on" : "off"}`;
  if (!speaks) speechSynthesis.cancel();
};

// A prompt waits until the moves have been said, and is dropped if another comes meanwhile.
function speak({ news: moves, prompt }) {
  const utter = (text) => {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" });
    utterance.onend = () => speechSynthesis.pending || sayPrompt();
    speechSynthesis.speak(utterance);
  };
  const sayPrompt = () => {
    const text = lastPrompt;
    lastPrompt = null;
    if (text) utter(text);
  };
  lastPrompt = prompt || lastPrompt;
  moves.forEach(utter);
  if (!speechSynthesis.speaking && !moves.length) sayPrompt();
}

// Nobody scrolls a TV, so the board is as large as still fits.
function fit() {
  for (const zoom of ZOOMS) {
    document.body.style.setProperty("--zoom", zoom);
    if (document.body.scrollHeight <= innerHeight) return;
  }
}

addEventListener("resize", fit);

follow(({ table }) => {
  const isGame = table.mode === "game";
  byId("title").textContent = (isGame ? table.title : table.tournament?.title) ?? "companion";
  const deck = table.tournament?.on_deck ? `. On deck: ${table.tournament.on_deck}` : "";
  byId("course").textContent = isGame ? `${table.course}, ${table.progress}${deck}` : table.tournament?.summary.slice(table.tournament.title.length + 2) ?? "";
  if (isGame) {
    fill(byId("board"), board(table));
  } else if (table.tournament) {
    fill(byId("board"), tournament(table.tournament, table.lines.slice(1)));
  } else {
    fill(byId("board"), make("p", { className: "headline" }, idle(table)));
  }
  fill(byId("news"), isGame && news(table));
  byId("asked").textContent = askedOf(table);
  fit();
  const fresh = announce(table);
  if (speaks) speak(fresh);
});
