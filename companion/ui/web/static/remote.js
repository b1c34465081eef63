// The page for a phone. This file decides what goes into each of its sections.

/** @import { GameTable, Own, Table } from "./types.js" */

import { announce } from "./announcer.js";
import { answerControls, ownPrompt } from "./answers.js";
import { board, lastMove } from "./board.js";
import { commandButtons } from "./commands.js";
import { followSnapshots, phoneSecret } from "./connection.js";
import { byId, fill, fillIfChanged, make } from "./dom.js";
import { heatControls } from "./heats.js";
import { lobbyOffers, newGameForm } from "./lobby.js";
import { noteShownView } from "./requests.js";
import { retakeSeat, seatMenu } from "./seats.js";
import { tournamentBoard } from "./tournament.js";
import { idleText, titleText } from "./wording.js";

/**
 * @param {GameTable} table
 * @param {Own} own
 */
function showGame(table, own) {
  const prompt = ownPrompt(table, own);
  // Among several open prompts, another's answer leaves this one's taps in place.
  const asked = table.prompts.length > 1 && prompt
    ? [prompt.keys, table.progress, prompt.kind === "dice" && table.id]
    : table.id;
  fill(byId("news"), lastMove(table));
  fillIfChanged(byId("answer"), [asked, table.question, own, prompt?.who], () => answerControls(table, own));
  fillIfChanged(byId("commands"), [table.commands, table.can, table.summary, own.seat], () => commandButtons(table, own));
  fill(byId("board"), board(table));
  fillIfChanged(byId("seat"), [table.players, table.taken, own.seat], () => seatMenu(table, own));
  retakeSeat(table, own);
}

/** @param {Exclude<Table, GameTable>} table */
function showBetweenGames(table) {
  fillIfChanged(byId("seat"), null, () => null);
  fillIfChanged(byId("commands"), null, () => null);
  // The offers stand apart from the form, so that news from another table does not wipe what is being typed.
  fill(byId("news"), table.mode === "lobby" && lobbyOffers(table));
  fill(byId("board"), table.tournament && tournamentBoard(table.tournament));
  if (table.mode === "lobby") {
    fillIfChanged(byId("answer"), table.mode, () => newGameForm(table));
  } else if (table.mode === "call") {
    fillIfChanged(byId("answer"), [table.id, table.lines, table.racers], () => heatControls(table));
  } else {
    fillIfChanged(byId("answer"), table.mode, () => make("h2", {}, idleText(table)));
  }
}

followSnapshots(({ table, own }) => {
  noteShownView(table.id ?? "");
  document.body.dataset.mode = table.mode;
  fill(byId("title"), titleText(table));
  byId("news").setAttribute("aria-label", table.mode === "game" ? "The last move" : "Unfinished games");
  if (table.mode === "game") showGame(table, own);
  else showBetweenGames(table);
  announce(table);
}, phoneSecret());
