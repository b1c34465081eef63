// Any prompt as buttons.

import { die } from "./board.js";
import { button, capital, fill, make } from "./dom.js";

export function answerForm(prompt, hidden, send) {
  const taken = [];
  const isPipped = prompt.kind === "dice" && prompt.sides === 6 && !prompt.faces;
  const controls = make("div");
  const finish = () => send({ action: "answer", keys: taken.splice(0) }).then(draw);

  function take(key) {
    taken.push(key);
    if (taken.length === prompt.most) finish();
    draw();
  }

  function draw() {
    const isLeft = (key) => prompt.repeats || count(taken, key) < count(prompt.keys, key);
    const keys = [...new Set(prompt.keys)].map((key) =>
      make("button", { type: "button", onclick: () => take(key), disabled: !isLeft(key), "aria-label": key },
        isPipped ? die(key, true) : key.replaceAll("-", " ")));
    const canSend = taken.length >= prompt.least;
    fill(controls,
      make("div", { className: isPipped ? "keys faces" : "keys" }, keys),
      taken.length > 0 && make("p", { className: "taken", role: "status" }, `So far: ${taken.join(" ")}`),
      make("div", { className: "keys" },
        taken.length > 0 && button("Back", () => { taken.pop(); draw(); }),
        canSend && button(taken.length ? "Send" : "None", finish, taken.length ? "main" : ""),
        !taken.length && prompt.by_chance && button("Roll for me", () => send({ action: "roll" })),
        !taken.length && prompt.default && button(`Take: ${prompt.default}`, () => send({ action: "default" }), "main")));
  }

  if (prompt.kind === "text") {
    controls.append(lineForm("Title", prompt.default, (text) => send({ action: "answer", keys: [text] })));
  } else {
    draw();
  }
  const text = prompt.secret ? `${prompt.who}, choose in secret` : prompt.text;
  return [make("h2", {}, text), hidden && make("p", { className: "private" }, hidden), controls];
}

export function lineForm(label, value, send) {
  const input = make("input", { value: value ?? "", autocomplete: "off", autocapitalize: "off", required: true });
  const onsubmit = (event) => { event.preventDefault(); send(input.value); };
  return make("form", { onsubmit }, make("label", {}, label, input), make("button", { className: "main" }, "Send"));
}

export function commandForm(command, seat, send) {
  const fields = command.arguments.map((argument) => {
    if (!argument.options) return make("input", { type: "number", min: argument.min, max: argument.max, required: true });
    const own = argument.options.find((option) => option === seat || option.startsWith(`${seat} `));
    const chosen = argument.default ?? own;
    return make("select", {}, argument.options.map((option) => make("option", { selected: option === chosen, value: option }, option)));
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const values = command.arguments.map(({ key, options }, index) =>
      [key, options ? fields[index].value : Number(fields[index].value)]);
    send({ action: "command", name: command.name, arguments: Object.fromEntries(values) });
  };
  return make("form", { onsubmit },
    make("h2", {}, capital(command.name)), make("p", {}, command.help),
    fields.map((field, index) => make("label", {}, capital(command.arguments[index].key), field)),
    make("button", { className: "main" }, "Send"));
}

const count = (items, item) => items.filter((other) => other === item).length;
