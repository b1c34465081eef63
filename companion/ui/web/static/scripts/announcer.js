// Telling what is new: to screen readers always, and with sounds and speech if those are on.

/** @import { Snapshot } from "./stream.js" */

import { byId } from "./dom.js";
import { playSound } from "./sounds.js";
import { speak } from "./speech.js";
import { isOn } from "./switches.js";

let lastNumber = 0;
let lastAsked = "";

/**
 * @param {Snapshot} snapshot
 * @param {boolean} isFirst What happened before the page connected is not told.
 */
export function announce({ spoken, asked }, isFirst) {
  const news = isFirst ? [] : spoken.filter(({ number }) => number > lastNumber);
  const sentences = news.map(({ text }) => text).filter(Boolean);
  const question = news.length || asked !== lastAsked ? asked : "";
  lastNumber = spoken[spoken.length - 1]?.number ?? 0;
  lastAsked = asked;
  if (!(sentences.length || question)) return;
  const paragraph = document.createElement("p");
  paragraph.textContent = [...sentences, question].join(" ");
  byId("announcer").replaceChildren(paragraph);
  if (isOn("sound")) new Set(news.map(({ sound }) => sound)).forEach((sound) => playSound(sound));
  if (isOn("speech")) speak(sentences, question);
}
