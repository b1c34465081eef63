"""The throws that the computer makes by itself: for bots, and for players who asked for it."""

from collections.abc import Iterable, Iterator

from companion.engine.errors import Illegal
from companion.engine.prompts import Prompt
from companion.engine.text import listed
from companion.referee import changes
from companion.referee.actions import AutoRoll
from companion.referee.history import Step
from companion.referee.match import Match
from companion.referee.messages import Message, Notice, announce
from companion.referee.phrases import in_words, repositioning
from companion.referee.playing import open_prompts, roll_for, rolled
from companion.store.rows import SOFTWARE, Origin

_EVERYBODY = ("everybody",)
"""In place of names, since some throws, such as the weather, are nobody's."""
_EASY_TO_FOLLOW = 2
"""After more throws than this at once, the players are told where the pieces end up."""


class AutoRoller:
    """Throws the computer's dice for as long as no person is needed."""

    def __init__(self) -> None:
        self.players: tuple[str, ...] = ()
        """Those whom it throws for, until their next choice or event."""
        self._has_rolled_for_bots = False

    def start(self, match: Match, wanted: AutoRoll, origin: Origin) -> list[Message]:
        prompt = open_prompts(match)[0]
        asking = _EVERYBODY if wanted.everybody else (wanted.player or prompt.who,)
        if not _covers(asking, prompt):
            text = f"The computer will throw for {listed(asking)} until a choice or an event."
            messages: list[Message] = [Notice("auto", text)]
        elif prompt.by_chance:
            # The first throw is the person's move, so that undo comes back to here.
            messages = changes.play(match, [roll_for(prompt)], origin)
        else:
            raise Illegal(
                f"Only {prompt.who} can answer this.",
                "answer_first",
                expected=prompt.how_to_answer(),
            )
        together = tuple(dict.fromkeys(self.players + asking))
        self.players = _EVERYBODY if _EVERYBODY in (asking, self.players) else together
        return messages

    def stop(self) -> None:
        self.players = ()

    def make_automatic_moves(
        self, match: Match, since: Step, *, for_bots: bool
    ) -> Iterator[Message]:
        """Make every move that needs no person. `since` is the step before the person's move."""
        asked, thrown = self.players, 0
        if asked:
            self._stop_for_those_needed(match, match.head.since(since.number))
        while True:
            # A bot makes its own choices, also where the players throw its dice.
            while command := match.game.bot_command(match.head.state):
                yield announce(match.play(command, SOFTWARE, automatic=True))
            if not (prompt := self._next_prompt(match, for_bots)):
                break
            step = match.play(rolled(match, match.head, prompt), SOFTWARE, automatic=True)
            if _covers(self.players, prompt) and not prompt.automatic:
                thrown += 1
            if prompt.bot and for_bots and not self._has_rolled_for_bots:
                self._has_rolled_for_bots = True
                yield Notice("auto", "The computer throws for bots.", code="computer_throws")
            self._stop_for_those_needed(match, [step])
            yield announce(step)
        stopped = [name for name in asked if name not in self.players and match.prompts]
        where = repositioning(since, match.head) if asked and thrown > _EASY_TO_FOLLOW else ()
        details = (" ".join(where),) if where else ()
        if stopped:
            yield Notice("auto", f"The computer stops throwing for {listed(stopped)}.", details)
        elif details:
            yield Notice("auto", "After that:", details)

    def _next_prompt(self, match: Match, for_bots: bool) -> Prompt | None:
        for prompt in match.prompts:
            unasked = prompt.automatic or (prompt.bot and for_bots)
            if prompt.by_chance and (unasked or _covers(self.players, prompt)):
                return prompt
        return None

    def _stop_for_those_needed(self, match: Match, steps: Iterable[Step]) -> None:
        """Stop for those who have news or a choice. If everybody had asked, stop for everybody."""
        if not self.players:
            return
        needed = {who for p in match.prompts if not p.by_chance for who in (p.who, p.owner)}
        for step in steps:
            needed.update(*(text.news_for for _, text in in_words(match.game, step.events)))
        if not match.prompts or (needed and self.players == _EVERYBODY):
            needed.update(self.players)
        self.players = tuple(name for name in self.players if name not in needed)


def players_throw_for_bots(match: Match) -> bool:
    """Whether a logged game has asked for its bots' dice so far, and so should go on asking."""
    if match.everybody == match.names or not match.head.number:
        return False
    if any(prompt.bot for prompt in match.prompts):
        return True
    thrown = (step for step in match.head.backwards() if step.prompt and step.prompt.bot)
    return next((step.source != SOFTWARE.source for step in thrown), False)


def _covers(players: tuple[str, ...], prompt: Prompt) -> bool:
    return players == _EVERYBODY or prompt.who in players or prompt.owner in players
