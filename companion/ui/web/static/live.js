// The stream of snapshots. Each is whole, so catching up is just connecting again.

import { byId, make } from "./dom.js";

const SILENCE_MS = 12000;
const RETRY_MS = 1000;

export const token = location.pathname.split("/")[2] ?? "";

export function follow(show, phone = "") {
  let source, timer, hasStopped = false;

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
      const snapshot = JSON.parse(event.data);
      hasStopped = snapshot.table.mode === "stopped";
      show(snapshot);
    };
    source.onerror = () => {
      source.close();
      byId("offline").hidden = hasStopped;
      connectIn(RETRY_MS);
    };
  }

  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}

// Tells screen readers what is new, and gives it back for whoever speaks it.
export function announcer() {
  let heard = null, asked = "";
  return (table) => {
    const spoken = table.spoken ?? [];
    const newest = spoken.at(-1)?.[0] ?? heard ?? 0;
    const news = spoken.filter(([number]) => number > (heard ?? newest)).map(([, text]) => text);
    const question = askedOf(table);
    const prompt = news.length || question !== asked ? question : "";
    [heard, asked] = [newest, question];
    if (news.length || prompt) byId("announcer").replaceChildren(make("p", {}, [...news, prompt].join(" ")));
    return { news, prompt };
  };
}

export function askedOf(table) {
  if (table.mode === "call") return table.lines[0];
  if (table.mode !== "game") return "";
  if (table.question || table.summary) return table.question || table.summary;
  const choosing = table.prompts.filter((prompt) => prompt.secret).map((prompt) => prompt.who);
  return choosing.length ? `Choosing in secret: ${choosing.join(", ")}` : table.prompts[0].text;
}

export const idle = (table) =>
  table.mode === "stopped" ? "The companion has stopped. Everything is saved." : "Waiting for a game to start";
