// Starting a game from a phone.

import { capital, fill, make } from "./dom.js";

export function lobby(table, post) {
  const details = make("div");
  const game = make("select", { onchange: () => draw() },
    table.games.map(({ key, title }) => make("option", { value: key }, title)));
  let read;

  function draw() {
    const { key, names, fields } = table.games[game.selectedIndex];
    const players = make("textarea", { value: names.join("\n"), rows: 4 });
    const inputs = fields.map(({ options, value }) => options.length
      ? make("select", {}, options.map((option) => make("option", { selected: option === value }, option)))
      : make("input", { type: "number", value }));
    const labelled = (isUsual) => fields.map((field, index) =>
      field.is_usual === isUsual && make("label", {}, capital(field.label), inputs[index]));
    fill(details,
      make("label", {}, "Players, one on each line", players), labelled(true),
      make("details", {}, make("summary", {}, "House rules"), labelled(false)));
    // What is left at its default is not sent, so that a track can bring its own.
    const changed = () => fields.map((field, index) => [field.key, inputs[index].value, field.default])
      .filter(([, value, usual]) => value && value !== usual);
    read = () => ({
      game: key,
      names: players.value.split("\n").filter((name) => name.trim()),
      settings: Object.fromEntries(changed()),
    });
  }

  draw();
  const onsubmit = (event) => { event.preventDefault(); post({ action: "start", ...read() }); };
  return [
    table.trouble && make("p", { className: "bad" }, table.trouble),
    make("form", { onsubmit }, make("h2", {}, "A new game"), make("label", {}, "Game", game), details,
      make("button", { className: "main" }, "Start")),
  ];
}
