// The shapes of what the server and the pages send each other. No page loads this file.

// ---- Snapshots, which snapshots.py and viewers.py write.

/**
 * All that a page shows.
 * @typedef {object} Snapshot
 * @property {Table} table What everybody sees.
 * @property {Own} own What only this phone sees.
 */

/**
 * @typedef {object} Own
 * @property {string} [seat] The player whose seat this phone has.
 * @property {string} [private] That player's hidden tokens, in words.
 */

/** @typedef {GameTable | CallTable | LobbyTable | WaitingTable | StoppedTable} Table */

/**
 * What a table has in every mode but "stopped".
 * @typedef {object} OpenTable
 * @property {string} id Changes whenever something else is asked.
 * @property {Tournament | null} tournament
 * @property {boolean} has_lobby Whether a phone may leave for another game.
 * @property {string[]} taken The players whose seats are taken.
 * @property {string} seat_news
 */

/** @typedef {OpenTable & Game} GameTable */
/** @typedef {OpenTable & HeatCall} CallTable */
/** @typedef {OpenTable & Lobby} LobbyTable */
/** @typedef {OpenTable & {mode: "waiting"}} WaitingTable */
/** @typedef {{mode: "stopped", id?: undefined, tournament?: undefined}} StoppedTable */

/**
 * @typedef {object} Game
 * @property {"game"} mode
 * @property {string} title
 * @property {string} course
 * @property {string} progress
 * @property {string[]} players
 * @property {Row[]} rows
 * @property {Road | null} road
 * @property {string[]} board_notes
 * @property {(number | string)[]} dice The faces of the last throw.
 * @property {boolean} pipped Whether those faces are drawn with pips.
 * @property {EventText[]} sayings What the last moves did.
 * @property {string[]} notes
 * @property {[number, string][]} spoken Numbered, so that each sentence is said once.
 * @property {string | null} summary The result, once the game is over.
 * @property {string} question Something that needs a yes or a no, or "".
 * @property {Prompt[]} prompts
 * @property {Command[]} commands
 * @property {{undo: boolean, redo: boolean, other: boolean, hint: boolean}} can
 *   `other` says that the last answer can be given to another player.
 */

/** @typedef {{text: string, headline: boolean, tone: string}} EventText */

/**
 * One player's or piece's line on the board.
 * @typedef {object} Row
 * @property {string} name
 * @property {[text: string, tone: string][]} badges
 * @property {{length: number, at: number, lap: number} | null} track
 * @property {string} where
 * @property {boolean} retired
 */

/** @typedef {{squares: Square[], legend: string}} Road */

/**
 * @typedef {object} Square
 * @property {number} lanes
 * @property {number[]} pieces Indexes of the board's rows, from the first lane out.
 * @property {string} marks
 * @property {string} label
 * @property {boolean} line_after Whether the start or finish line comes after it.
 */

/**
 * What one player is asked. The answer is `least` to `most` of `keys`.
 * @typedef {object} Prompt
 * @property {string} who
 * @property {string} owner The player who answers for `who`, which may be one of their ships.
 * @property {string} kind
 * @property {string} text
 * @property {string[]} keys
 * @property {Labels} labels
 * @property {number} least
 * @property {number} most
 * @property {boolean} repeats Whether a key may be chosen any number of times.
 * @property {boolean} secret
 * @property {boolean} by_chance Whether the companion can roll or draw the answer.
 * @property {string} [default]
 * @property {number} [sides]
 * @property {string[]} [faces] For dice that have symbols.
 */

/**
 * One of a game's own commands.
 * @typedef {object} Command
 * @property {string} name
 * @property {string} help
 * @property {(OptionArgument | NumberArgument)[]} arguments
 * @property {boolean} declares Whether it announces something before a throw, as nitro does.
 */

/** @typedef {{key: string, options: string[], default: string | null, labels: Labels}} OptionArgument */
/** @typedef {[key: string, label: string][]} Labels What to show in place of some keys or options. */
/** @typedef {{key: string, min: number, max: number}} NumberArgument */

/**
 * A tournament's table between two heats.
 * @typedef {object} HeatCall
 * @property {"call"} mode
 * @property {string[]} lines A heading, and then its details.
 * @property {string[]} racers By lane. Empty if no heat is called.
 * @property {boolean} needs_yes
 */

/**
 * @typedef {object} Tournament
 * @property {string} title
 * @property {string} summary It begins with the title and a colon.
 * @property {string[]} headings
 * @property {(string | number)[][]} standings
 * @property {Heat[][]} bracket By round.
 * @property {string | null} on_deck Who races next.
 */

/**
 * @typedef {object} Heat
 * @property {number} number
 * @property {string[]} lanes
 * @property {string} stage
 * @property {string} status
 * @property {string[][]} places The racers in each place, from the first.
 */

/**
 * @typedef {object} Lobby
 * @property {"lobby"} mode
 * @property {{label: string, request: LobbyRequest}[]} unfinished
 * @property {{key: string, title: string, names: string[], fields: Setting[]}[]} games
 * @property {string} trouble
 */

/**
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} label
 * @property {boolean} is_usual If not, it goes under "House rules".
 * @property {string[]} options Empty for a number.
 * @property {string} value
 * @property {string} default
 */

// ---- Requests, which requests.py reads.

/**
 * @typedef {"undo" | "redo" | "wrong_player" | "rematch" | "yes" | "no" | "next_heat"
 *   | "undo_decision" | "lobby" | "rules" | "moves" | "hint" | "race" | "postpone"} SimpleAction
 */

/**
 * @typedef {{action: "start", game: string, names: string[], settings: Record<string, string>}
 *   | {action: "resume", game_id: number}
 *   | {action: "join", tournament_id: number}} LobbyRequest
 */

/**
 * @typedef {{action: SimpleAction}
 *   | {action: "answer", who: string, keys: string[]}
 *   | {action: "default" | "roll", who: string}
 *   | {action: "command", name: string, arguments: Record<string, string | number>}
 *   | {action: "line" | "fix_last", text: string}
 *   | {action: "record", lanes: number[]}
 *   | LobbyRequest} ActionRequest
 */

/** @typedef {{who: string | null}} SeatRequest */

/**
 * The server's reply to a request. It is empty if the request simply counted.
 * @typedef {object} Reply
 * @property {string} [error]
 * @property {string} [code]
 * @property {string[]} [page] Something to read: a heading, and then its lines.
 */

export {};
