// When other buttons come under a finger, they ignore it for a moment. So the second half of a
// double tap does nothing, and neither does a tap that was meant for what was there before.

const SETTLING_MS = 400;
/** Long enough for the rest of a throw that somebody was just entering. */
export const INTERRUPTED_MS = 1500;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * @param {Element} element
 * @param {"settling" | "new-controls"} className The second affects only the buttons that answer.
 * @param {number} milliseconds
 */
export function settle(element, className = "settling", milliseconds = SETTLING_MS) {
  element.classList.add(className);
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => stopSettling(element), milliseconds));
}

/** @param {Element} element */
export const stopSettling = (element) => element.classList.remove("settling", "new-controls");
