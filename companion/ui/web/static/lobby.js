// Starting a game from a phone, or carrying on with one.

/** @import { LobbyTable, Setting } from "./types.js" */

import { button, capital, fill, form, make } from "./dom.js";
import { send } from "./requests.js";

/** @param {LobbyTable} table */
export const lobbyOffers = (table) => [
  table.trouble && make("p", { className: "bad" }, table.trouble),
  table.unfinished.map(({ label, request }) => button(label, () => send(request), "wide")),
];

/** @param {LobbyTable} table */
export function newGameForm({ games }) {
  const menu = make("select", { onchange: draw }, games.map(({ key, title }) => make("option", { value: key }, title)));
  const players = make("textarea", { rows: 4 });
  const settings = make("div");
  /** @type {{setting: Setting, input: HTMLInputElement | HTMLSelectElement}[]} */
  let fields = [];

  /** @param {boolean} isUsual */
  const labelledFields = (isUsual) => fields.map(({ setting, input }) =>
    setting.is_usual === isUsual && make("label", {}, capital(setting.label), input));

  function draw() {
    const game = games[menu.selectedIndex];
    players.value = game.names.join("\n");
    fields = game.fields.map((setting) => ({ setting, input: settingInput(setting) }));
    fill(settings, labelledFields(true), make("details", {}, make("summary", {}, "House rules"), labelledFields(false)));
  }

  function start() {
    // What is left at its default is not sent, so that a track can bring its own.
    const changed = fields.filter(({ setting, input }) => input.value && input.value !== setting.default);
    send({
      action: "start",
      game: menu.value,
      names: players.value.split("\n").filter((name) => name.trim()),
      settings: Object.fromEntries(changed.map(({ setting, input }) => [setting.key, input.value])),
    });
  }

  draw();
  return form(start,
    make("h2", {}, "A new game"),
    make("label", {}, "Game", menu),
    make("div", {}, make("label", {}, "Players, one on each line", players), settings),
    make("button", { className: "main" }, "Start"));
}

/** @param {Setting} setting */
function settingInput({ options, value }) {
  if (!options.length) return make("input", { type: "number", value });
  return make("select", {}, options.map((option) => make("option", { selected: option === value }, option)));
}
