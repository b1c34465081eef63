// What a phone shows for answering in a game. Any prompt becomes buttons.

/** @import { GameTable, Own, Prompt } from "./types.js" */

import { die } from "./board.js";
import { button, fill, form, make } from "./dom.js";
import { actionButton, send, yesOrNo } from "./requests.js";
import { askedText } from "./wording.js";

/**
 * The prompt of this phone's seat, or else the first that anybody may answer.
 * @param {GameTable} table
 * @param {Own} own
 */
export function ownPrompt(table, own) {
  return table.prompts.find((prompt) => prompt.owner === own.seat) ?? table.prompts.find((prompt) => !prompt.secret);
}

/**
 * @param {GameTable} table
 * @param {Own} own
 */
export function answerControls(table, own) {
  const prompt = ownPrompt(table, own);
  const heading = make("h2", {}, askedText(table));
  if (table.question) return [heading, yesOrNo()];
  if (table.summary && table.tournament) return [heading, actionButton("Next heat", "next_heat", "main wide")];
  if (table.summary) return [heading, actionButton("Rematch", "rematch", "main wide")];
  if (!prompt) return [heading, !own.seat && make("p", {}, "Take your seat above to see your tokens.")];
  return [
    make("h2", {}, prompt.secret ? `${prompt.who}, choose in secret` : prompt.text),
    own.private && make("p", { className: "private" }, own.private),
    prompt.kind === "text"
      ? textForm("Title", prompt.default ?? "", (text) => send({ action: "answer", who: prompt.who, keys: [text] }))
      : keypad(prompt),
  ];
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} submit
 */
export function textForm(label, value, submit) {
  const input = make("input", { value, autocomplete: "off", autocapitalize: "off", required: true });
  return form(() => submit(input.value), make("label", {}, label, input), make("button", { className: "main" }, "Send"));
}

/**
 * A button for each of a prompt's keys. The answer is sent as soon as it can have no more.
 * @param {Prompt} prompt
 */
function keypad(prompt) {
  const { who } = prompt;
  const isPipped = prompt.kind === "dice" && prompt.sides === 6 && !prompt.faces;
  const labels = new Map(prompt.labels);
  const controls = make("div");
  /** @type {string[]} */
  const tapped = [];
  const submit = () => send({ action: "answer", who, keys: tapped.splice(0) }).then(draw);

  /** @param {string} key */
  function keyButton(key) {
    const isUsedUp = !prompt.repeats && count(tapped, key) >= count(prompt.keys, key);
    const onclick = () => {
      tapped.push(key);
      if (tapped.length === prompt.most) submit();
      draw();
    };
    return make("button", { type: "button", onclick, disabled: isUsedUp, "aria-label": labels.get(key) ?? key },
      isPipped ? die(key, true) : labels.get(key) ?? key.replaceAll("-", " "));
  }

  function draw() {
    const hasBegun = tapped.length > 0;
    const canSend = tapped.length >= prompt.least;
    fill(controls,
      make("div", { className: isPipped ? "keys faces" : "keys" }, [...new Set(prompt.keys)].map(keyButton)),
      hasBegun && make("p", { className: "taken", role: "status" }, `So far: ${tapped.map((key) => labels.get(key) ?? key).join(" ")}`),
      make("div", { className: "keys" },
        hasBegun && button("Back", () => { tapped.pop(); draw(); }),
        canSend && (hasBegun ? button("Send", submit, "main") : button("None", submit)),
        !hasBegun && prompt.by_chance && button("Roll for me", () => send({ action: "roll", who })),
        !hasBegun && prompt.default && button(`Take: ${prompt.default}`, () => send({ action: "default", who }), "main")));
  }

  draw();
  return controls;
}

/**
 * @param {string[]} keys
 * @param {string} key
 */
const count = (keys, key) => keys.filter((other) => other === key).length;
