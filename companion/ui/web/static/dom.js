// Text only ever goes in as text nodes, so a name is never markup.

export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") {
      for (const [key, setting] of Object.entries(value)) element.style.setProperty(key, setting);
    } else if (name.startsWith("aria-") || name === "role") {
      element.setAttribute(name, value);
    } else {
      element[name] = value;
    }
  }
  element.append(...present(children));
  return element;
}

export const byId = (id) => document.getElementById(id);

export const button = (label, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, label);

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

// Keeps the keyboard's place: on the same control if it is still there, or else nearby.
export function fill(element, ...children) {
  const name = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const focused = element.contains(document.activeElement) ? name(document.activeElement) : null;
  element.replaceChildren(...present(children));
  if (focused === null) return;
  const controls = [...element.querySelectorAll("button, input, select, summary")];
  (controls.find((control) => name(control) === focused) ?? byId("answer"))?.focus({ preventScroll: true });
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
