// The pages that belong to no table. Their buttons post to the path in the page's `data-post`.

import { byId, jsonOf, on } from "./dom.js";
import { showError } from "./errors.js";
import { morphChildren } from "./morph.js";
import { ask, htmlAt } from "./server.js";

const REFRESH_MS = 800;

const page = byId("page");
let isPressed = false;

async function refresh() {
  const html = await htmlAt(location.href);
  const fresh = html && new DOMParser().parseFromString(html, "text/html").getElementById("page");
  byId("offline").hidden = Boolean(fresh);
  // A list must not shift under a finger that is coming down on it.
  if (fresh && !isPressed && !page.classList.contains("busy")) morphChildren(page, fresh);
}

async function keepRefreshing() {
  if (!document.hidden) await refresh();
  setTimeout(keepRefreshing, REFRESH_MS);
}

on("click", "[data-send]", async (button) => {
  if (page.classList.contains("busy")) return;
  page.classList.add("busy");
  button.setAttribute("aria-busy", "true");
  const { error, go } = await ask(page.dataset.post ?? "", jsonOf(button, "send"));
  button.removeAttribute("aria-busy");
  page.classList.remove("busy");
  showError(error);
  if (go) location.assign(go);
  else if (!error) await refresh();
});

for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  document.addEventListener(type, () => (isPressed = type === "pointerdown"));
}
// The Play link leads here only at times, so refreshing must not use it.
if (page.dataset.path) history.replaceState(null, "", page.dataset.path + location.search);
if (page.hasAttribute("data-refresh")) setTimeout(keepRefreshing, REFRESH_MS);
