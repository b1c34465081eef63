// Sentences that both pages show.

/** @import { Table } from "./types.js" */

/** @param {Table} table */
export const titleText = (table) => (table.mode === "game" ? table.title : table.tournament?.title) ?? "companion";

/**
 * What the table is waiting for, in words that everybody may see.
 * @param {Table} table
 */
export function askedText(table) {
  if (table.mode === "call") return table.lines[0];
  if (table.mode !== "game") return "";
  if (table.question) return table.question;
  if (table.summary) return table.summary;
  const choosing = table.prompts.filter((prompt) => prompt.secret).map((prompt) => prompt.who);
  return choosing.length ? `Choosing in secret: ${choosing.join(", ")}` : table.prompts[0].text;
}

/** @param {Table} table */
export const idleText = (table) =>
  table.mode === "stopped" ? "The companion has stopped. Everything is saved." : "Waiting for a game to start";
