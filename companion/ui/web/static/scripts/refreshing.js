// Keeping a page up to date by fetching it again.

import { byId } from "./dom.js";
import { morphChildren } from "./morph.js";
import { htmlAt } from "./server.js";

const REFRESH_MS = 800;

const page = byId("page");
let isPressed = false;
let isFinal = false;
let requests = 0;

export async function refresh() {
  const own = ++requests;
  const html = await htmlAt(location.href);
  const fresh = html && new DOMParser().parseFromString(html, "text/html").getElementById("page");
  byId("offline").hidden = Boolean(fresh);
  // A list must not shift under a finger that is coming down on it, nor go back to an older state.
  if (!fresh || isPressed || own !== requests || page.classList.contains("busy")) return;
  morphChildren(page, fresh);
  isFinal = page.hasAttribute("data-refresh") && !fresh.hasAttribute("data-refresh");
  document.dispatchEvent(new Event("refreshed"));
}

export function keepRefreshing() {
  setTimeout(async () => {
    if (!document.hidden) await refresh();
    if (!isFinal) keepRefreshing();
  }, REFRESH_MS);
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  document.addEventListener(type, () => (isPressed = type === "pointerdown"));
}
