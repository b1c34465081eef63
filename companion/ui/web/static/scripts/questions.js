// Sending a request that the server may answer with a question, and saying what was done.

/** @import { Answer, Reply } from "./server.js" */

import { byId } from "./dom.js";
import { ask } from "./server.js";
import { pauseTaps } from "./tap_pause.js";

const SAID_MS = 8000;

const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
let timer = 0;

/**
 * The request is sent again with each answer. The reply is empty if the person says no.
 * @param {string} path
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export async function askUntilDone(path, request) {
  /** @type {string[]} */
  const agreed = [];
  const meant = {};
  for (;;) {
    const reply = await ask(path, { ...request, agreed, meant });
    if (!reply.question) return reply;
    const { heading, texts, buttons } = reply.question;
    const answer = await choose(heading, texts, buttons, buttons.length > 1 ? "Cancel" : "No");
    if (!answer) return { isDeclined: true };
    agreed.push(...(answer.agreed ?? []));
    Object.assign(meant, answer.meant);
  }
}

/**
 * Says what was done, on the next page if the reply leads to one.
 * @param {Reply} reply
 */
export async function sayReply({ said, print, go }) {
  if (go) return void sessionStorage.setItem("said", JSON.stringify({ said, print }));
  const [first = "", ...details] = said ?? [];
  byId("said").textContent = details.length ? "" : first;
  clearTimeout(timer);
  timer = setTimeout(() => (byId("said").textContent = ""), SAID_MS);
  const buttons = print ? [{ label: "Print the changes" }] : [];
  if (details.length && (await choose(first, details, buttons, "OK"))) location.assign(print ?? "");
}

/** Returns whether the last page had something to say. */
export function sayEarlierReply() {
  const earlier = JSON.parse(sessionStorage.getItem("said") ?? "{}");
  sessionStorage.removeItem("said");
  if (earlier.said) sayReply(earlier);
  return Boolean(earlier.said);
}

/**
 * @param {string} heading
 * @param {string[]} texts
 * @param {Answer[]} answers
 * @param {string} noAnswer The label of the button that only closes it.
 * @returns {Promise<Answer | undefined>}
 */
function choose(heading, texts, answers, noAnswer) {
  const buttons = [noAnswer, ...answers.map((answer) => answer.label)].map((label, index) => {
    const button = withText("button", label);
    button.className = index ? "main" : "";
    button.onclick = () => dialog.close(String(index));
    return button;
  });
  byId("question-heading").textContent = heading;
  dialog.querySelector("ul")?.replaceChildren(...texts.map((text) => withText("li", text)));
  dialog.querySelector(".buttons")?.replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  pauseTaps(dialog);
  return new Promise((done) => {
    dialog.onclose = () => {
      pauseTaps(byId("page"));
      done(answers[Number(dialog.returnValue) - 1]);
    };
  });
}

/**
 * @param {string} tag
 * @param {string} text
 */
const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
