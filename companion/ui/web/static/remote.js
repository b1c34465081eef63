import { answerForm, commandForm, lineForm } from "./answers.js";
import { board, news } from "./board.js";
import { button, byId, capital, fill, make } from "./dom.js";
import { announcer, askedOf, follow, idle, token } from "./live.js";
import { lobby } from "./lobby.js";
import { tournament } from "./tournament.js";

const COMMANDS_IN_VIEW = 6;
const ERROR_MS = 15000;
const DOUBLE_TAP_MS = 350;
const ONCE_A_TAP = ["undo", "redo", "wrong_player"];

const phone = (localStorage.phone ??= crypto.getRandomValues(new Uint32Array(4)).join("-"));
const announce = announcer();
const drawn = new Map();
let table, own, errorTimer, isSending = false, answeredAt = -Infinity;

async function post(path, request) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ phone, ...request }),
      signal: AbortSignal.timeout(8000),
    });
    return await response.json();
  } catch {
    return { error: "No answer came from the table. Look whether it counted." };
  }
}

// `seen` is the id of what was showing when the finger decided, which may no longer be so.
async function act(request, seen = table.id) {
  if (isSending) return;
  isSending = true;
  byId("dialog").close();
  const { error, code, page } = await post("/act", { seen, ...request });
  isSending = false;
  const insists = (request.insists ?? 0) + 1;
  const insist = code === "doubtful" && button("Insist", () => act({ ...request, insists }, seen));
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

let tappedAt = -Infinity;

function actionButton(label, action, className) {
  return button(label, () => {
    const isSecondTap = ONCE_A_TAP.includes(action) && performance.now() - tappedAt < 2 * DOUBLE_TAP_MS;
    tappedAt = performance.now();
    const stopsAGame = action === "lobby" && table.mode === "game" && !table.summary;
    const isSure = !stopsAGame || confirm("Stop this game for everybody? It is saved.");
    if (!isSecondTap && isSure) act({ action });
  }, className);
}

const yesOrNo = () => make("div", { className: "keys" }, actionButton("No", "no"), actionButton("Yes", "yes", "main"));

function ownPrompt() {
  return table.prompts.find((prompt) => prompt.owner === own.seat) ?? table.prompts.find((prompt) => !prompt.secret);
}

function answer() {
  const prompt = ownPrompt();
  const heading = make("h2", {}, askedOf(table));
  if (table.question) return [heading, yesOrNo()];
  if (table.summary && table.tournament) return [heading, actionButton("Next heat", "next_heat", "main wide")];
  if (table.summary) return [heading, actionButton("Rematch", "rematch", "main wide")];
  if (!prompt) return [heading, !own.seat && make("p", {}, "Take your seat above to see your tokens.")];
  return answerForm(prompt, own.private, (request) => act({ ...request, who: prompt.who }));
}

function commands() {
  const inDialog = (form) => () => {
    const seen = table.id;
    open(form((request) => act(request, seen)));
  };
  const declaration = ({ name, arguments: given }) =>
    button([capital(name), ...given.map((one) => one.default)].join(": "), () =>
      act({ action: "command", name, arguments: Object.fromEntries(given.map((one) => [one.key, one.default])) }));
  const games = table.commands.map((command) => command.declares && command.arguments.every((one) => one.default)
    ? declaration(command)
    : button(capital(command.name), inDialog((send) => commandForm(command, own.seat, send))));
  const fix = (send) =>
    lineForm("What it should have been: like 3 4, or the whole command", "", (text) => send({ action: "fix_last", text }));
  const line = (send) => lineForm("A command, like fix 3 4 5", "", (text) => send({ action: "line", text }));
  const more = [
    games.slice(COMMANDS_IN_VIEW),
    table.can.redo && actionButton("Redo", "redo"),
    table.can.other && actionButton("Wrong player", "wrong_player"),
    table.can.undo && button("Fix the last", inDialog(fix)),
    button("Type a command", inDialog(line)),
    table.can.hint && actionButton("Hint", "hint"),
    actionButton("Moves", "moves"), actionButton("Rules", "rules"),
    table.has_lobby && actionButton("Other games", "lobby"),
  ];
  return make("div", { className: "keys small" },
    games.slice(0, COMMANDS_IN_VIEW), table.can.undo && actionButton("Undo", "undo"),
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

// `lanes` are those that have been tapped so far, in finishing order, for a heat on another track.
function heatButtons(lanes = []) {
  const finish = (order) => act({ action: "record", lanes: order });
  const next = (lane) => () => {
    const order = [...lanes, lane];
    if (order.length >= table.racers.length - 1) finish(order);
    else fill(byId("answer"), heatButtons(order));
  };
  if (lanes.length > 0) {
    return [
      make("h2", {}, `Who came after ${table.racers[lanes.at(-1)]}?`),
      table.racers.map((name, lane) => !lanes.includes(lane) && button(name, next(lane), "wide")),
      button("The rest share a place", () => finish(lanes), "wide"),
      button("Back", () => fill(byId("answer"), heatButtons(lanes.slice(0, -1))), "wide"),
    ];
  }
  return [
    make("h2", {}, askedOf(table)),
    table.racers.length > 0 && [actionButton("Race", "race", "main wide"), actionButton("Not here, race later", "postpone", "wide")],
    table.racers.map((name, lane) => button(`${name} won on another track`, next(lane), "wide")),
    actionButton("Undo", "undo_decision", "wide"),
    table.has_lobby && actionButton("Other games", "lobby", "wide"),
  ];
}

function showBetweenGames() {
  redraw("seat", null, () => []);
  redraw("commands", null, () => []);
  // These stand apart from the form, so that news from another table does not wipe what is being typed.
  const offers = (table.unfinished ?? []).map(({ label, request }) => button(label, () => act(request), "wide"));
  const lines = (table.lines ?? []).slice(1).map((line) => make("p", {}, line));
  fill(byId("news"), offers.length + lines.length > 0 && make("div", { className: "between" }, offers, lines));
  fill(byId("board"), table.tournament && tournament(table.tournament));
  redraw("answer", [table.id, table.mode], () => {
    if (table.mode === "lobby") return lobby(table, act);
    if (table.mode !== "call") return make("h2", {}, idle(table));
    return table.needs_yes ? [make("h2", {}, askedOf(table)), yesOrNo()] : heatButtons();
  });
}

follow((snapshot) => {
  ({ table, own } = snapshot);
  byId("title").textContent = (table.mode === "game" ? table.title : table.tournament?.title) ?? "companion";
  (table.mode === "game" ? showGame : showBetweenGames)();
  announce(table);
}, phone);
