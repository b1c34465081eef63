// Talking to the server. Each snapshot is whole, so catching up is just connecting again.

/** @import { Reply, Snapshot } from "./types.js" */

import { byId } from "./dom.js";

const SILENCE_MS = 12000;
const RETRY_MS = 1000;
const REPLY_MS = 8000;

const token = location.pathname.split("/")[2] ?? "";

/**
 * The secret that this phone is known by. It is made up on the first visit.
 * @returns {string}
 */
export function phoneSecret() {
  return (localStorage.phone ??= crypto.getRandomValues(new Uint32Array(4)).join("-"));
}

/**
 * Calls `show` with the newest snapshot, and again after each change.
 * @param {(snapshot: Snapshot) => void} show
 */
export function followSnapshots(show, phone = "") {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let hasStopped = false;

  /** @param {number} milliseconds */
  function connectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function connect() {
    source?.close();
    source = new EventSource(`/events?${new URLSearchParams({ token, phone })}`);
    connectIn(SILENCE_MS);
    source.addEventListener("beat", () => connectIn(SILENCE_MS));
    source.onmessage = (event) => {
      connectIn(SILENCE_MS);
      byId("offline").hidden = true;
      /** @type {Snapshot} */
      const snapshot = JSON.parse(event.data);
      hasStopped = snapshot.table.mode === "stopped";
      show(snapshot);
    };
    source.onerror = () => {
      source?.close();
      byId("offline").hidden = hasStopped;
      connectIn(RETRY_MS);
    };
  }

  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}

/**
 * @param {"/act" | "/seat"} path
 * @param {object} request
 * @returns {Promise<Reply>}
 */
export async function post(path, request) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ phone: phoneSecret(), ...request }),
      signal: AbortSignal.timeout(REPLY_MS),
    });
    return await response.json();
  } catch {
    return { error: "No answer came from the table. Look whether it counted." };
  }
}
