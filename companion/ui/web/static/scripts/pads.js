// What has been tapped on each pad, until it is sent. `templates/parts/pad.html` draws the pads.

import { all, jsonOf, on } from "./dom.js";
import { showError } from "./errors.js";
import { send } from "./sending.js";
import "./steppers.js";

/**
 * @typedef {object} Entry
 * @property {string[]} tapped The value of each key, as JSON.
 * @property {boolean} hasExtraDie
 * @property {boolean} isUnfolded The rare options are shown.
 */

/** @type {WeakMap<Element, Entry>} */
const entries = new WeakMap();

/** @param {Element} control */
const padOf = (control) => /** @type {HTMLFormElement} */ (control.closest(".pad"));

/** @param {Element} pad */
function entryOf(pad) {
  const entry = entries.get(pad) ?? { tapped: [], hasExtraDie: false, isUnfolded: false };
  entries.set(pad, entry);
  return entry;
}

/** @param {HTMLElement} pad */
const wantedTaps = (pad) => (entryOf(pad).hasExtraDie ? all(pad, "[data-slot]").length : Number(pad.dataset.taps));

/**
 * Whether something has been tapped on a pad, and is not yet on its way.
 * @param {Element} pad
 */
export const isHalfEntered = (pad) => !pad.closest(".busy") && Boolean(entries.get(pad)?.tapped.length);

/** Call this after each change to the page, which draws every pad as if nothing were tapped. */
export function drawPads() {
  for (const pad of all(document, ".pad")) {
    const { tapped, hasExtraDie, isUnfolded } = entryOf(pad);
    const keys = /** @type {HTMLButtonElement[]} */ (all(pad, "[data-value]"));
    if (!pad.closest(".busy")) tapped.splice(wantedTaps(pad) - 1); // Fewer may be asked for by now.
    all(pad, "[data-slot]").forEach((slot, index) => {
      const face = keys.find((key) => key.dataset.value === tapped[index])?.firstElementChild;
      slot.replaceChildren(...(face ? [face.cloneNode(true)] : []));
      slot.hidden = index >= wantedTaps(pad);
    });
    for (const key of keys) key.disabled = tapped.filter((value) => value === key.dataset.value).length >= Number(key.dataset.uses);
    pad.classList.toggle("has-begun", tapped.length > 0);
    pad.classList.toggle("unfolded", isUnfolded);
    pad.querySelector("[data-extra]")?.setAttribute("aria-pressed", String(hasExtraDie));
    pad.querySelector("[data-unfold]")?.setAttribute("aria-expanded", String(isUnfolded));
  }
}

/**
 * @param {HTMLFormElement} pad
 * @param {unknown[]} chosen
 */
async function sendPad(pad, chosen) {
  const sending = send(pad, { ...jsonOf(pad, "request"), chosen });
  drawPads();
  await sending;
  entryOf(pad).tapped = [];
  if (!pad.isConnected) {
    entries.delete(pad);
    pad.reset();
  }
  drawPads();
}

/** @param {HTMLInputElement} input */
function valueOf(input) {
  if (input.type === "checkbox") return JSON.parse(input.value);
  if (input.type === "number") return { [input.name]: Number(input.value) };
  return input.name ? { [input.name]: input.value } : [input.value];
}

/** @param {HTMLInputElement} option */
const tickedWith = (option) => /** @type {HTMLInputElement[]} */ (all(padOf(option), `[name="${option.name}"]:checked`));

/**
 * @param {string} selector
 * @param {(entry: Entry, button: HTMLElement) => void} change
 */
function onTap(selector, change) {
  on("click", `.pad ${selector}`, (button) => {
    const pad = padOf(button);
    const entry = entryOf(pad);
    if (pad.closest(".busy")) return;
    change(entry, button);
    if (entry.tapped.length >= wantedTaps(pad)) sendPad(pad, entry.tapped.map((value) => JSON.parse(value)));
    else drawPads();
  });
}

onTap("[data-value]", (entry, key) => entry.tapped.push(key.dataset.value ?? ""));
onTap("[data-back]", (entry) => entry.tapped.pop());
onTap("[data-extra]", (entry) => (entry.hasExtraDie = !entry.hasExtraDie));
onTap("[data-unfold]", (entry) => (entry.isUnfolded = !entry.isUnfolded));
on("click", "[data-unfold]", (button) => padOf(button).querySelector(".rare-parts")?.scrollIntoView({ block: "nearest" }));

// An error about what was entered no longer holds once that is changed.
on("input", ".pad input", () => showError());

on("change", '.pad [data-most="1"]', (changed) => {
  const option = /** @type {HTMLInputElement} */ (changed);
  for (const other of tickedWith(option)) other.checked = other === option;
});

on("change", ".pad [data-numbers]", (option) => {
  const numbers = jsonOf(option, "numbers");
  for (const input of /** @type {HTMLInputElement[]} */ (all(padOf(option), '[type="number"]'))) {
    input.value = numbers[input.name] ?? input.value;
  }
});

on("submit", ".pad", (form, event) => {
  event.preventDefault();
  const pad = padOf(form);
  const inputs = /** @type {HTMLInputElement[]} */ (all(pad, "input"));
  const missing = inputs.find((input) => tickedWith(input).length < Number(input.dataset.least ?? 0));
  if (missing) {
    const choices = all(pad, `[name="${missing.name}"]`).map((option) => option.parentElement?.textContent?.trim());
    return showError(`First choose: ${choices.slice(0, 3).join(", ")}${choices.length > 3 ? "…" : "."}`);
  }
  const entered = inputs.filter((input) => input.type !== "checkbox" || input.checked).map(valueOf);
  sendPad(pad, [...entryOf(pad).tapped.map((value) => JSON.parse(value)), ...entered]);
});
