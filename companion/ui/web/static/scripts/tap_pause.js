// When other buttons come under a finger, they ignore it for a moment. So the second half of a
// double tap does nothing, and neither does a tap that was meant for what was there before.

const PAUSE_MS = 400;
/** Long enough for the rest of a throw that somebody was just entering. */
export const INTERRUPTED_MS = 1500;
/** After a change to a tournament or the records, which a slow second tap must not repeat. */
export const AFTER_A_CHANGE_MS = 900;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * @param {Element} element
 * @param {"taps-paused" | "new-controls"} className The second affects only the buttons that answer.
 * @param {number} milliseconds
 */
export function pauseTaps(element, className = "taps-paused", milliseconds = PAUSE_MS) {
  element.classList.add(className);
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => resumeTaps(element), milliseconds));
}

/** @param {Element} element */
export const resumeTaps = (element) => element.classList.remove("taps-paused", "new-controls");
