"""Playing and simulating any game from a program, with no log and no terminal. This is public."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from companion.catalogue import find_game, key_for
from companion.catalogue.defaults import ready_to_play
from companion.catalogue.sources import FileSource
from companion.engine.board import Board, Outcome
from companion.engine.errors import Illegal
from companion.engine.events import Event
from companion.engine.game import Game
from companion.engine.moves import Move, Value
from companion.engine.prompts import Prompt, random_source
from companion.simulate.experiment import Experiment, Plan
from companion.simulate.totals import Estimate

__all__ = ["Estimate", "Playthrough", "find_game", "load_game", "simulate"]


def load_game(file: str | PathLike[str]) -> Game[Any, Any]:
    """The game in a Python file, which is run. Raises `Refused` if it cannot be loaded."""
    path = Path(file).absolute()
    return FileSource(key_for(path.stem), path).load()


class Playthrough:
    """One game, played move by move. Each move returns the sentences that tell of it.

    A move that is not allowed raises `Refused`, and changes nothing.
    """

    def __init__(
        self,
        game: Game[Any, Any],
        names: Sequence[str] | None = None,
        settings: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> None:
        """`settings` are written as for `--set`. A `seed` makes the computer's dice repeatable."""
        self._game = game = ready_to_play(game)
        own = game.settings.read(settings or {})
        people = game.seated(own, game.seats.usual_names if names is None else names)
        state, events = game.start(own.tied_to_names(game.everybody(own, people)), people)
        self._states, self._chance = [state], random_source(Random(seed).random)
        self.opening = self._in_words(events)
        """The sentences that the game begins with."""

    @property
    def state(self) -> Any:
        """The game's own state. For our games, its fields may change in any release."""
        return self._states[-1]

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        """What is asked now. Empty once the game is over."""
        return tuple(self._game.prompts(self.state))

    @property
    def board(self) -> Board:
        return self._game.board(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._game.outcome(self.state)

    def answer(self, value: Value, who: str | None = None) -> list[str]:
        """Answer the first prompt, or that of `who`. A string is read as if it had been typed."""
        prompt = self._prompt_for(who)
        return self._make(prompt.answer(prompt.read(value) if isinstance(value, str) else value))

    def command(self, line: str) -> list[str]:
        """Give one of the game's commands, as it would be typed."""
        return self._make(self._game.read_command(self.state, line))

    def step(self) -> list[str]:
        """Let the computer make the next move: by the game's policy, or else at random."""
        prompt, game = self._prompt_for(None), self._game
        move = game.bot_command(self.state) or (None if prompt.bot else game.policy(self.state))
        return self._make(move or prompt.answer(prompt.sample(self._chance)))

    def undo(self) -> None:
        if len(self._states) == 1:
            raise Illegal("There is nothing to undo: this is the start.", "nothing_to_undo")
        self._states.pop()

    def _prompt_for(self, who: str | None) -> Prompt:
        for prompt in self._game.answerable(self.state):
            if who in (None, prompt.who):
                return prompt
        raise Illegal(f"{who} is not asked now." if self.prompts else "The game is over.")

    def _make(self, move: Move) -> list[str]:
        state, events = self._game.apply(self.state, move)
        sentences = self._in_words(events)
        self._states.append(state)
        return sentences

    def _in_words(self, events: Sequence[Event]) -> list[str]:
        return [self._game.words_for(event).text for event in events]


def simulate(
    game: Game[Any, Any],
    games: int = 2000,
    *,
    settings: Mapping[str, object] | None = None,
    players: int | None = None,
    policy: str = "",
    seed: int = 0,
) -> dict[str, Estimate]:
    """Play many games, on one core. The figures are those of `companion simulate --json`."""
    if games < 2:
        raise Illegal("A simulation needs two games or more.")
    ready = ready_to_play(game)
    experiment = Experiment(Plan(lambda key: ready, "", settings or {}, players, policy, seed))
    estimates = experiment.estimates(experiment.tally(range(games)))
    return {measure.key: estimate for measure, estimate in estimates.items()}
