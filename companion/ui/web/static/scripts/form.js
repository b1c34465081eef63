// The form for a game or a tournament. The server checks each change to the draft, and draws the form again.

/** @import { Reply } from "./server.js" */

import { all, byId, jsonOf, on } from "./dom.js";
import { showError } from "./errors.js";
import "./loading.js";
import { morph } from "./morph.js";
import { askUntilDone, sayReply } from "./questions.js";
import { ask, sendFile } from "./server.js";
import { pauseTaps } from "./tap_pause.js";
import "./steppers.js";

const page = byId("page");
const nameInput = /** @type {HTMLInputElement} */ (byId("name"));
let draft = jsonOf(byId("form"), "draft");
let queue = Promise.resolve();
let waiting = 0;
/** @type {Element | null} The field whose text has not been sent yet. Drawing the form must not replace it. */
let beingTypedIn = null;

/**
 * Requests go one after another, so that each has the draft that the last one made.
 * @param {() => Promise<Reply>} request
 */
function enqueue(request) {
  page.setAttribute("aria-busy", String(++waiting > 0));
  queue = queue.then(async () => {
    const reply = await request();
    draft = reply.draft ? JSON.parse(reply.draft) : draft;
    history.replaceState({ draft }, "");
    if (--waiting === 0 && reply.html) draw(reply.html);
    page.setAttribute("aria-busy", String(waiting > 0));
    showError(reply.error);
    if (!reply.go) return;
    sayReply(reply);
    // Back must not lead to a form that would start the same game again.
    location.replace(reply.go);
  });
}

/** @param {string} html */
function draw(html) {
  const height = page.offsetHeight;
  const roster = page.querySelector("#roster");
  morph(page, html);
  // It may have a question, which the Start button would cover.
  if (!roster) page.querySelector("#roster")?.scrollIntoView({ block: "center" });
  for (const input of /** @type {HTMLInputElement[]} */ (all(page, ":is(input, select):not([data-own])"))) {
    if (input === beingTypedIn && input === document.activeElement) continue;
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input instanceof HTMLSelectElement) input.selectedIndex = Math.max(all(input, "option").findIndex((one) => one.hasAttribute("selected")), 0);
    else input.value = input.defaultValue ?? "";
  }
  if (page.offsetHeight !== height) pauseTaps(page);
}

/** @param {object} change */
const sendChange = (change) => askUntilDone(`${page.dataset.base}/change`, { ...change, draft });

/**
 * @param {File} file
 * @param {object} change
 */
async function readFile(file, change) {
  const { upload, error } = await sendFile(`${page.dataset.base}/upload`, file);
  return upload ? sendChange({ ...change, value: upload }) : { error };
}

on("click", "button[data-change]", (button) => {
  const change = jsonOf(button, "change");
  enqueue(() => sendChange(change));
});

on("input", "input", (input) => (beingTypedIn = input));

on("change", "[data-change]", (control) => {
  beingTypedIn = null;
  const change = jsonOf(control, "change");
  const inputs = /** @type {HTMLInputElement[]} */ (control.matches("input, select") ? [control] : all(control, "input"));
  const file = inputs[0].files?.[0];
  const value = inputs.filter((input) => input.type !== "checkbox" || input.checked).map((input) => input.value).join(" ");
  if (file) enqueue(() => readFile(file, change).finally(() => (inputs[0].value = "")));
  else if (inputs[0].type !== "file") enqueue(() => sendChange({ ...change, value }));
});

on("submit", "#newcomer", (_, event) => {
  event.preventDefault();
  const value = nameInput.value;
  nameInput.value = "";
  enqueue(async () => {
    const reply = await sendChange({ what: "add", value });
    if (reply.error || reply.isDeclined) nameInput.value ||= value;
    return reply;
  });
});

let isStarting = false;
on("click", "#start", () => {
  if (isStarting) return;
  isStarting = true;
  enqueue(async () => {
    const { table, replacing } = byId("form").dataset;
    if (table) draft.table = Number(table);
    const reply = await askUntilDone(`${page.dataset.base}/start`, { draft, name: nameInput.value, replacing: Number(replacing ?? 0) });
    if (reply.go) return reply;
    isStarting = false;
    // The tables may have changed meanwhile, so the form is drawn again.
    return { ...(await sendChange({ what: "unfold" })), error: reply.error };
  });
});

// The page has been loaded again, or been come back to.
const earlierDraft = history.state?.draft;
if (earlierDraft) enqueue(() => ask(`${page.dataset.base}/change`, { what: "unfold", draft: earlierDraft }));
