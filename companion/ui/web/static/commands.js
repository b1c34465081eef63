// The buttons below the answer on a phone: the game's own commands, Undo and More.

/** @import { Command, GameTable, NumberArgument, OptionArgument, Own } from "./types.js" */

import { textForm } from "./answers.js";
import { openDialog } from "./dialog.js";
import { button, capital, form, make } from "./dom.js";
import { actionButton, send, senderForShownView } from "./requests.js";

const COMMANDS_IN_VIEW = 6;

/**
 * @param {GameTable} table
 * @param {Own} own
 */
export function commandButtons(table, own) {
  const gameButtons = table.commands.map((command) => commandButton(command, own));
  const more = [
    gameButtons.slice(COMMANDS_IN_VIEW),
    table.can.redo && actionButton("Redo", "redo"),
    table.can.other && actionButton("Wrong player", "wrong_player"),
    table.can.undo && typingButton("Fix the last", "fix_last", "What it should have been: like 3 4, or the whole command"),
    typingButton("Type a command", "line", "A command, like fix 3 4 5"),
    table.can.hint && actionButton("Hint", "hint"),
    actionButton("Moves", "moves"),
    actionButton("Rules", "rules"),
    table.has_lobby && button("Other games", () => {
      if (table.summary || confirm("Stop this game for everybody? It is saved.")) send({ action: "lobby" });
    }),
  ];
  return make("div", { className: "keys small" },
    gameButtons.slice(0, COMMANDS_IN_VIEW),
    table.can.undo && actionButton("Undo", "undo"),
    button("More", () => openDialog(make("div", { className: "keys small" }, more))));
}

/**
 * A declaration whose arguments all have defaults takes one tap. Other commands open a form.
 * @param {Command} command
 * @param {Own} own
 */
function commandButton(command, own) {
  const { name } = command;
  const defaults = command.arguments.flatMap((argument) =>
    "options" in argument && argument.default ? [[argument.key, argument.default]] : []);
  if (!command.declares || defaults.length < command.arguments.length) {
    return button(capital(name), () => openDialog(commandForm(command, own)));
  }
  const label = [capital(name), ...defaults.map(([, value]) => value)].join(": ");
  return button(label, () => send({ action: "command", name, arguments: Object.fromEntries(defaults) }));
}

/**
 * @param {Command} command
 * @param {Own} own
 */
function commandForm(command, own) {
  const sendInTime = senderForShownView();
  const fields = command.arguments.map((argument) => ({ key: argument.key, input: argumentInput(argument, own) }));
  const submit = () => {
    const values = fields.map(({ key, input }) => [key, input.type === "number" ? Number(input.value) : input.value]);
    sendInTime({ action: "command", name: command.name, arguments: Object.fromEntries(values) });
  };
  return form(submit,
    make("h2", {}, capital(command.name)),
    make("p", {}, command.help),
    fields.map(({ key, input }) => make("label", {}, capital(key), input)),
    make("button", { className: "main" }, "Send"));
}

/**
 * A choice starts at its default, or else at the seat's own player or piece.
 * @param {OptionArgument | NumberArgument} argument
 * @param {Own} own
 */
function argumentInput(argument, { seat }) {
  if (!("options" in argument)) {
    return make("input", { type: "number", min: String(argument.min), max: String(argument.max), required: true });
  }
  const chosen = argument.default ?? argument.options.find((option) => option === seat || option.startsWith(`${seat} `));
  const labels = new Map(argument.labels);
  return make("select", {}, argument.options.map((option) =>
    make("option", { selected: option === chosen, value: option }, labels.get(option) ?? option)));
}

/**
 * A button that opens a form for one line of text.
 * @param {string} label
 * @param {"line" | "fix_last"} action
 * @param {string} explanation
 */
function typingButton(label, action, explanation) {
  return button(label, () => {
    const sendInTime = senderForShownView();
    openDialog(textForm(explanation, "", (text) => sendInTime({ action, text })));
  });
}
