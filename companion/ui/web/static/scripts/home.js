// The pages that belong to no table. A button or a form posts to the nearest `data-post`.

import { byId, jsonOf, on } from "./dom.js";
import { showError } from "./errors.js";
import "./loading.js";
import { askUntilDone, sayReply, sayEarlierReply } from "./questions.js";
import { keepRefreshing, refresh } from "./refreshing.js";
import { sendFile } from "./server.js";
import { AFTER_A_CHANGE_MS, pauseTaps } from "./tap_pause.js";

const page = byId("page");

/**
 * @param {HTMLElement} control
 * @param {() => Promise<object | string>} makeRequest It gives a string to say what is wrong instead.
 */
async function send(control, makeRequest) {
  if (page.classList.contains("busy")) return;
  page.classList.add("busy");
  control.setAttribute("aria-busy", "true");
  const path = control.closest("[data-post]")?.getAttribute("data-post") ?? "";
  const request = await makeRequest();
  const reply = typeof request === "string" ? { error: request } : await askUntilDone(path, request);
  control.removeAttribute("aria-busy");
  showError(reply.error);
  const go = reply.go || (control.hasAttribute("data-reload") && reply.said ? location.href : "");
  sayReply({ ...reply, go });
  if (go) return location.assign(go);
  page.classList.remove("busy");
  if (reply.said) pauseTaps(page, "taps-paused", AFTER_A_CHANGE_MS);
  if (reply.said && control instanceof HTMLFormElement) control.reset();
  if (!reply.error) await refresh();
}

/**
 * A field whose value in `data-form` is a list may be ticked several times.
 * @param {HTMLElement} form
 */
async function fieldsOf(form) {
  const request = jsonOf(form, "form");
  for (const [name, value] of new FormData(/** @type {HTMLFormElement} */ (form))) {
    if (Array.isArray(request[name])) request[name].push(value);
    else if (typeof value === "string") request[name] = value;
    else if (value.name) {
      const { upload, error } = await sendFile(page.dataset.upload ?? "", value);
      if (error) return error;
      request[name] = upload;
    }
  }
  return request;
}

on("click", "[data-send]", (button) => send(button, async () => jsonOf(button, "send")));

on("submit", "[data-form]", (form, event) => {
  event.preventDefault();
  send(form, () => fieldsOf(form));
});

// A browser may bring a page back just as it was left, which was busy.
addEventListener("pageshow", (event) => event.persisted && location.reload());
if (sayEarlierReply()) pauseTaps(page, "taps-paused", AFTER_A_CHANGE_MS);
// The Play link leads here only at times, so refreshing must not use it.
if (page.dataset.path) history.replaceState(null, "", page.dataset.path + location.search);
if (page.hasAttribute("data-refresh")) keepRefreshing();
