// Sending a phone's requests, each only once, and showing the reply.

/** @import { Content } from "./dom.js" */
/** @import { ActionRequest, SimpleAction } from "./types.js" */

import { post } from "./connection.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, byId, fill, make } from "./dom.js";

const ERROR_MS = 15000;
const DOUBLE_TAP_MS = 350;
const REPEAT_MS = 700;
/** @type {SimpleAction[]} */
const NOT_REPEATED_AT_ONCE = ["undo", "redo", "wrong_player"];

let shownId = "";
let isSending = false;
let errorTimer = 0;
let buttonsChangedAt = -Infinity;
let lastTap = { action: "", at: -Infinity };

/**
 * Notes which view the page shows, so that the server can tell whether a request is late.
 * @param {string} id
 */
export function noteShownView(id) {
  shownId = id;
}

/** Notes that other buttons have just come under the finger. */
export function noteNewButtons() {
  buttonsChangedAt = performance.now();
}

/**
 * @param {ActionRequest} request
 * @param {string} seen The id of the view that the request answers.
 * @param {number} insists How often Insist has been tapped for this request.
 */
export async function send(request, seen = shownId, insists = 0) {
  if (isSending) return;
  closeDialog();
  setSending(true);
  const { error, code, page } = await post("/act", { ...request, seen, insists });
  setSending(false);
  showError(error, code === "doubtful" && button("Insist", () => send(request, seen, insists + 1)));
  if (page) openDialog(make("h2", {}, page[0]), page.slice(1).map((line) => make("p", {}, line)));
  if (!error && !page) noteNewButtons();
}

/**
 * Like `send`, for a form that stays open while the game may move on.
 * @returns {(request: ActionRequest) => void}
 */
export function senderForShownView() {
  const seen = shownId;
  return (request) => send(request, seen);
}

/**
 * Shows an error for a while. With no content, it clears the last one.
 * @param {Content[]} content
 */
export function showError(...content) {
  fill(byId("error"), content);
  byId("error").scrollIntoView({ block: "nearest" });
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => fill(byId("error")), ERROR_MS);
}

/**
 * @param {string} label
 * @param {SimpleAction} action
 */
export function actionButton(label, action, className = "") {
  return button(label, () => {
    const isRepeat = action === lastTap.action && performance.now() - lastTap.at < REPEAT_MS;
    lastTap = { action, at: performance.now() };
    if (!(isRepeat && NOT_REPEATED_AT_ONCE.includes(action))) send({ action });
  }, className);
}

export const yesOrNo = () =>
  make("div", { className: "keys" }, actionButton("No", "no"), actionButton("Yes", "yes", "main"));

/** @param {boolean} value */
function setSending(value) {
  isSending = value;
  byId("answer").setAttribute("aria-busy", String(value));
}

// The second half of a double tap would land on the next player's buttons.
byId("answer").addEventListener("click", (click) => {
  const isTooSoon = isSending || performance.now() - buttonsChangedAt < DOUBLE_TAP_MS;
  if (click.detail > 1 && isTooSoon) click.stopPropagation();
}, true);
