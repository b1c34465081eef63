// The switches for sounds, speech and the full screen, and keeping the screen awake.

import { all, on } from "./dom.js";
import { playSound } from "./sounds.js";
import { speak, stopSpeaking } from "./speech.js";

/** @type {Record<string, boolean>} */
const IS_POSSIBLE = {
  sound: "AudioContext" in window,
  speech: "speechSynthesis" in window,
  screen: Boolean(document.fullscreenEnabled),
};

/** @type {Set<string>} */
const switchedOn = new Set();

/** @param {string} name */
export const isOn = (name) => (name === "screen" ? Boolean(document.fullscreenElement) : switchedOn.has(name));

/** Call this when switches have come onto the page. */
export function drawSwitches() {
  for (const button of all(document, "[data-switch]")) {
    button.hidden = !IS_POSSIBLE[button.dataset.switch ?? ""];
    button.setAttribute("aria-pressed", String(isOn(button.dataset.switch ?? "")));
  }
}

// The first sound and the first words come inside the tap. An iPhone allows no later ones otherwise.
on("click", "[data-switch]", (button) => {
  const name = button.dataset.switch ?? "";
  if (!switchedOn.delete(name)) switchedOn.add(name);
  if (name === "screen") isOn(name) ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  if (name === "sound" && isOn(name)) playSound("dice");
  if (name === "speech") isOn(name) ? speak(["Speech is on."]) : stopSpeaking();
  drawSwitches();
});
document.addEventListener("fullscreenchange", drawSwitches);

/** A browser may refuse, and lets go whenever the page is hidden. Some want a tap first. */
export function keepScreenAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  const request = async () => {
    if (!document.hidden && (!lock || lock.released)) lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  document.addEventListener("visibilitychange", request);
  document.addEventListener("click", request);
  request();
}
