// Building elements. Text only ever goes in as text nodes, so a name is never markup.

/**
 * What goes into an element. Lists are flattened, and false, null and undefined are left out.
 * @typedef {Node | string | number | false | null | undefined | ContentList} Content
 */

/** @typedef {Content[]} ContentList */

// In a name, these invisible characters would reorder the text after it.
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">>
 *   & {style?: Record<string, string | number>}
 *   & {[name: `aria-${string}`]: string | number | boolean}} [properties]
 * @param {Content[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("aria-") || name === "role") element.setAttribute(name, String(value));
    else if (name !== "style") Object.assign(element, { [name]: value });
  }
  for (const [name, value] of Object.entries(properties?.style ?? {})) element.style.setProperty(name, String(value));
  element.append(...flatten(children));
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`This page has no #${id}.`);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, label);

/**
 * A form that is handled by the page, and not sent by the browser.
 * @param {() => void} submit
 * @param {Content[]} children
 */
export function form(submit, ...children) {
  const element = make("form", {}, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * Replaces an element's content. The keyboard's focus stays on the control of the same name,
 * or else goes to the section with the answer.
 * @param {HTMLElement} element
 * @param {Content[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = element.contains(focused);
  element.replaceChildren(...flatten(children));
  if (!focused || !hadFocus) return;
  /** @type {HTMLElement[]} */
  const controls = Array.from(element.querySelectorAll("button, input, select, summary"));
  const same = controls.find((control) => nameOf(control) === nameOf(focused));
  (same ?? document.getElementById("answer"))?.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, string>} */
const lastKeys = new WeakMap();

/**
 * Like `fill`, but only if `key` has changed, so that a form keeps what is being entered.
 * @param {HTMLElement} element
 * @param {unknown} key Everything that the content depends on, as JSON data.
 * @param {() => Content} content
 */
export function fillIfChanged(element, key, content) {
  const json = JSON.stringify(key);
  if (lastKeys.get(element) === json) return;
  lastKeys.set(element, json);
  fill(element, content());
}

/** @param {Element} control */
const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === "number") return [String(content)];
  if (typeof content === "string") return content ? [content.replace(DIRECTION_CONTROLS, "")] : [];
  return content ? [content] : [];
}
