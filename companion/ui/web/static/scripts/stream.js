// Following a table. Each snapshot is whole, so catching up is just connecting again.

import { byId } from "./dom.js";
import { isOn } from "./switches.js";

const SILENCE_MS = 12000;
const RETRY_MS = 1000;

/**
 * What `snapshots.py` sends.
 * @typedef {object} Snapshot
 * @property {string} id It changes whenever something else is asked.
 * @property {string} html
 * @property {string} asked What the table waits for.
 * @property {Spoken[]} spoken
 * @property {boolean} is_stopped
 * @property {string | null} seat This phone's.
 * @property {string[]} free_seats
 */

/** @typedef {{number: number, text: string, sound: string}} Spoken */

/**
 * Calls `show` with the newest snapshot, and again after each change.
 * @param {string} path
 * @param {(snapshot: Snapshot, isFirst: boolean) => void} show `isFirst` is true after each connection.
 */
export function followSnapshots(path, show) {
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
    let isFirst = true;
    source?.close();
    source = new EventSource(path);
    connectIn(SILENCE_MS);
    source.addEventListener("beat", () => connectIn(SILENCE_MS));
    source.onmessage = (event) => {
      connectIn(SILENCE_MS);
      byId("offline").hidden = true;
      /** @type {Snapshot} */
      const snapshot = JSON.parse(event.data);
      hasStopped = snapshot.is_stopped;
      show(snapshot, isFirst);
      isFirst = false;
    };
    source.onerror = () => {
      source?.close();
      byId("offline").hidden = hasStopped;
      connectIn(RETRY_MS);
    };
  }

  addEventListener("online", connect);
  // A browser allows only six connections to one server, so a page that nobody sees or hears gives up its own.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return connect();
    if (isOn("sound") || isOn("speech")) return;
    clearTimeout(timer);
    source?.close();
  });
  connect();
}
