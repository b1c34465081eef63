// The page for a phone that plays.

import { announce } from "./announcer.js";
import { recallCamera } from "./camera_memory.js";
import { byId } from "./dom.js";
import { showError } from "./errors.js";
import "./loading.js";
import { drawPads, isHalfEntered } from "./pads.js";
import "./placing.js";
import { retakeSeat } from "./seats.js";
import { phoneSecret } from "./server.js";
import { AFTER_A_CHANGE_MS, INTERRUPTED_MS, pauseTaps, resumeTaps } from "./tap_pause.js";
import { showHtml } from "./showing.js";
import { followSnapshots } from "./stream.js";
import { drawSwitches, keepScreenAwake } from "./switches.js";

const table = byId("table");
const controls = () => table.querySelector(".controls > *");

/** Somebody at a keyboard goes on at the buttons that have replaced theirs. */
function focusControls() {
  const first = controls()?.querySelector("[data-value]") ?? controls()?.querySelector("button");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

document.addEventListener("shown", () => {
  drawPads();
  drawSwitches();
});

// The phone that is the camera comes here after it has set up a new game.
if (recallCamera().isCounting && !document.getElementById("camera")) location.replace(`${document.body.dataset.base}/camera`);

keepScreenAwake();
followSnapshots(`${document.body.dataset.base}/events?phone=${phoneSecret()}`, (snapshot, isFirst) => {
  const before = controls();
  const hadFocus = before?.contains(document.activeElement);
  const wasHalfEntered = before && isHalfEntered(before);
  showHtml(table, snapshot.html);
  drawPads();
  if (isFirst) resumeTaps(table);
  if (controls() !== before && wasHalfEntered) {
    showError("Somebody was quicker, so what you began is not counted: look at what is asked now.");
    pauseTaps(table, "new-controls", INTERRUPTED_MS);
  } else if (controls() !== before && before?.hasAttribute("data-call") && controls()?.hasAttribute("data-call")) {
    pauseTaps(table, "new-controls", AFTER_A_CHANGE_MS);
  } else if (controls() !== before && !controls()?.hasAttribute("data-follows")) {
    pauseTaps(table, "new-controls");
  }
  if (controls() !== before && hadFocus) focusControls();
  retakeSeat(snapshot);
  announce(snapshot, isFirst);
});
