// Telling screen readers what is new.

/** @import { Table } from "./types.js" */

import { byId, make } from "./dom.js";
import { askedText } from "./wording.js";

/**
 * The number of the last sentence that was announced. Null until the first snapshot.
 * @type {number | null}
 */
let lastNumber = null;
let lastAsked = "";

/**
 * Announces what has changed since the last call, and returns it, so that it can be spoken too.
 * @param {Table} table
 * @returns {{moves: string[], prompt: string}}
 */
export function announce(table) {
  const spoken = table.mode === "game" ? table.spoken : [];
  const newest = spoken.at(-1)?.[0] ?? lastNumber ?? 0;
  const moves = spoken.filter(([number]) => number > (lastNumber ?? newest)).map(([, text]) => text);
  const asked = askedText(table);
  const prompt = moves.length || asked !== lastAsked ? asked : "";
  lastNumber = newest;
  lastAsked = asked;
  if (moves.length || prompt) byId("announcer").replaceChildren(make("p", {}, [...moves, prompt].join(" ")));
  return { moves, prompt };
}
