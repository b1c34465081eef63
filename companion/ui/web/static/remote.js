import { answerForm, commandForm, lineForm } from "./answers.js";
import { board, news } from "./board.js";
import { button, byId, capital, fill, make } from "./dom.js";
import { event } from "./event.js";
import { announcer, askedOf, follow, idle, token } from "./live.js";
import { lobby } from "./lobby.js";

const COMMANDS_IN_VIEW = 6;
const ERROR_MS = 15000;
const DOUBLE_TAP_MS = 350;

const phone = (localStorage.phone ??= crypto.getRandomValues(new Uint32Array(4)).join("-"));
const announce = announcer();
const drawn = new Map();
let table, own, errorTimer, isSending = false, answeredAt = -Infinity;

async function post(path, wish) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ phone, ...wish }),
      signal: AbortSignal.timeout(8000),
    });
    return await response.json();
  } catch {
    return { error: "No answer came from the table. Look whether it counted." };
  }
}

// `prompt` is what was showing when the finger decided, which may no longer be so.
async function act(wish, prompt = table.id) {
  if (isSending) return;
  isSending = true;
  byId("dialog").close();
  const { error, page } = await post("/act", { prompt, ...wish });
  isSending = false;
  const canInsist = error?.endsWith("type insist if it really is so.");
  const insist = canInsist && button("Insist", () => act({ ...wish, text: `${wish.text}!` }, prompt));
  fill(byId("error"), error, insist);
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => fill(byId("error")), ERROR_MS);
  if (page) open(make("h2", {}, page[0]), page.slice(1).map((line) => make("p", {}, line)));
  if (!error && !page) answeredAt = performance.now();
}

// The second half of a double tap would land on the next player's buttons.
byId("answer").addEventListener("click", (click) => {
  if (click.detail > 1 && (isSending || performance.now() - answeredAt < DOUBLE_TAP_MS)) click.stopPropagation();
}, true);

function open(...content) {
  fill(byId("dialog"), content, button("Close", () => byId("dialog").close(), "wide"));
  byId("dialog").showModal();
  byId("dialog").scrollTop = 0;
}

// A form that somebody is filling in stays as it is for as long as it is the same form.
function redraw(id, key, content) {
  if (drawn.get(id) === JSON.stringify(key)) return;
  drawn.set(id, JSON.stringify(key));
  fill(byId(id), content());
}

async function claim(name) {
  const { error } = await post("/seat", { who: name || null });
  localStorage.seat = error ? "" : name;
  fill(byId("error"), error);
  if (error) fill(byId("seat"), seats());
}

function seats() {
  const option = (name) => {
    const isTaken = table.taken.includes(name) && name !== own.seat;
    return make("option", { value: name, selected: name === own.seat }, name, isTaken && " (taken)");
  };
  const names = new Set([...table.players, own.seat].filter(Boolean));
  return make("select", { "aria-label": "Your seat", onchange: (change) => claim(change.target.value) },
    make("option", { value: "" }, "No seat"), [...names].map(option));
}

let wordAt = -Infinity;

function word(label, text, className) {
  return button(label, () => {
    const isSecondTap = /^(undo|redo|other)$/.test(text) && performance.now() - wordAt < 2 * DOUBLE_TAP_MS;
    wordAt = performance.now();
    const isSure = text !== "leave" || table.summary || confirm("Stop this game for everybody? It is saved.");
    if (!isSecondTap && isSure) act({ text });
  }, className);
}

function ownPrompt() {
  return table.prompts.find((prompt) => prompt.owner === own.seat) ?? table.prompts.find((prompt) => !prompt.secret);
}

function answer() {
  const prompt = ownPrompt();
  const heading = make("h2", {}, askedOf(table));
  if (table.question) return [heading, make("div", { className: "keys" }, word("No", "no"), word("Yes", "yes", "main"))];
  if (table.summary) return [heading, word(table.event ? "Next heat" : "Rematch", table.event ? "next" : "rematch", "main wide")];
  if (!prompt) return [heading, !own.seat && make("p", {}, "Take your seat above to see your tokens.")];
  return answerForm(prompt, own.private, (text) => act({ text, who: prompt.who }));
}

function commands() {
  const inDialog = (form) => () => {
    const prompt = table.id;
    open(form((text) => act({ text }, prompt)));
  };
  const games = table.commands.map((command) => command.declares && command.arguments.every((one) => one.default)
    ? word([capital(command.name), ...command.arguments.map((one) => one.default)].join(": "), command.name)
    : button(capital(command.name), inDialog((send) => commandForm(command, own.seat, send))));
  const fix = (send) => lineForm("What it should have been: like 3 4, or the whole command", "", (text) => send(`fix last ${text}`));
  const more = [
    games.slice(COMMANDS_IN_VIEW),
    table.can.redo && word("Redo", "redo"),
    table.can.other && word("Wrong player", "other"),
    table.can.undo && button("Fix the last", inDialog(fix)),
    button("Type a command", inDialog((send) => lineForm("A command, like fix 3 4 5", "", send))),
    table.can.hint && word("Hint", "hint"),
    word("Moves", "moves"), word("Rules", "rules"),
    table.has_lobby && word("Other games", "leave"),
  ];
  return make("div", { className: "keys small" },
    games.slice(0, COMMANDS_IN_VIEW), table.can.undo && word("Undo", "undo"),
    button("More", () => open(make("div", { className: "keys small" }, more))));
}

function showGame() {
  const prompt = ownPrompt();
  // Among several open prompts, another's answer leaves this one's taps in place.
  const asked = table.prompts.length > 1 && prompt ? [prompt.who, prompt.keys, table.progress, prompt.kind === "dice" && table.id] : table.id;
  fill(byId("news"), news(table));
  redraw("answer", [asked, table.question, own, prompt?.who], answer);
  redraw("commands", [table.commands, table.can], commands);
  fill(byId("board"), board(table));
  redraw("seat", [table.players, table.taken, own.seat], seats);
  const wanted = localStorage.seat;
  if (!own.seat && table.players.includes(wanted) && !table.taken.includes(wanted)) claim(wanted);
}

function showBetweenGames() {
  for (const id of ["commands", "seat"]) redraw(id, null, () => []);
  fill(byId("news"), table.lines?.length > 1 && make("div", {}, table.lines.slice(1).map((line) => make("p", {}, line))));
  fill(byId("board"), table.event && event(table.event));
  redraw("answer", [table.id, table.mode], () => {
    if (table.mode === "lobby") return lobby(table, act);
    const choices = (table.choices ?? []).map(([key, label], index) => word(label, key, index || key === "u" ? "wide" : "main wide"));
    return [make("h2", {}, askedOf(table) || idle(table)), choices];
  });
}

follow((picture) => {
  ({ table, own } = picture);
  byId("title").textContent = (table.mode === "game" ? table.title : table.event?.title) ?? "companion";
  (table.mode === "game" ? showGame : showBetweenGames)();
  announce(table);
}, phone);
