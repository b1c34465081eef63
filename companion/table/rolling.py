"""The throws that the software makes by itself: for bots, and for players who said `auto`."""

from collections.abc import Iterable, Iterator

from companion.engine.commands import OptionArg
from companion.engine.errors import Illegal
from companion.engine.prompts import Prompt
from companion.engine.text import fold, listed
from companion.store.rows import SOFTWARE, Origin, timestamp
from companion.table import actions, answers
from companion.table.history import Step
from companion.table.match import Match
from companion.table.phrases import in_words, repositioning
from companion.table.reports import Message, Notice, announce
from companion.table.situation import Situation

EVERYBODY, NOBODY = ("all", "everybody"), ("off", "stop")
_ALL = ("everybody",)
"""In place of names, since some throws, such as the weather, are nobody's."""
_EASY_TO_FOLLOW = 2
"""After more throws than this at once, the table is told where the pieces end up."""


def auto(now: Situation, whom: str, origin: Origin | None = None) -> list[Message]:
    match = now.match
    prompt = answers.open_prompts(match)[0]
    if fold(whom) in NOBODY:
        now.rolling_for = ()
        return [Notice("auto", "Everybody throws their own dice.")]
    if fold(whom) in EVERYBODY:
        asking = _ALL
    else:
        asking = (
            OptionArg("who", match.everybody, numbered=True).read(whom) if whom else prompt.who,
        )
    messages: list[Message] = []
    if _covers(asking, prompt):
        if not prompt.by_chance:
            raise Illegal(
                f"Only {prompt.who} can answer this: first type {prompt.how_to_answer()}."
            )
        # The first throw is the person's move, so that undo comes back to here.
        step = match.head.then(answers.rolled(match, prompt), SOFTWARE.source, timestamp())
        messages += actions.extend(match, step, origin)
    else:
        text = f"The computer will throw for {listed(asking)} until a choice or an event."
        messages.append(Notice("auto", text))
    together = tuple(dict.fromkeys(now.rolling_for + asking))
    now.rolling_for = _ALL if _ALL in (asking, now.rolling_for) else together
    return messages


def roll_on(now: Situation, since: Step, *, for_bots: bool) -> Iterator[Message]:
    """Throw for as long as nobody is needed. `since` is the step before the person's move."""
    match, asked, thrown = now.match, now.rolling_for, 0
    if asked:
        _hand_back(now, match.head.since(since.number))
    while True:
        # A bot makes its own choices, also where the table throws its dice.
        if command := match.game.bot_command(match.head.state):
            yield announce(match.play(command, SOFTWARE, automatic=True))
        if not (prompt := _next_prompt(now, for_bots)):
            break
        step = match.play(answers.rolled(match, prompt), SOFTWARE, automatic=True)
        thrown += _covers(now.rolling_for, prompt) and not prompt.automatic
        if prompt.bot and for_bots and not now.has_rolled_for_bots:
            now.has_rolled_for_bots = True
            yield Notice(
                "auto", "The computer throws for bots. For a real die, start with --dice typed."
            )
        _hand_back(now, [step])
        yield announce(step)
    stopped = [name for name in asked if name not in now.rolling_for and match.prompts]
    where = repositioning(since, match.head) if asked and thrown > _EASY_TO_FOLLOW else ()
    if stopped or where:
        text = f"The computer stops throwing for {listed(stopped)}." if stopped else "After that:"
        yield Notice("auto", text, (" ".join(where),) if where else ())


def table_throws_for_bots(match: Match) -> bool:
    """Whether a logged game has asked for its bots' dice so far, and so should go on asking."""
    if match.everybody == match.names or not match.head.number:
        return False
    if any(prompt.bot for prompt in match.prompts):
        return True
    thrown = (step for step in match.head.backwards() if step.prompt and step.prompt.bot)
    return next((step.source != SOFTWARE.source for step in thrown), False)


def _covers(asking: tuple[str, ...], prompt: Prompt) -> bool:
    return asking == _ALL or prompt.who in asking or prompt.owner in asking


def _next_prompt(now: Situation, for_bots: bool) -> Prompt | None:
    for prompt in now.match.prompts:
        unasked = prompt.automatic or (prompt.bot and for_bots)
        if prompt.by_chance and (unasked or _covers(now.rolling_for, prompt)):
            return prompt
    return None


def _hand_back(now: Situation, steps: Iterable[Step]) -> None:
    """Stop for those who have news or a choice. If all had asked, all stop, so that it is seen."""
    if not now.rolling_for:
        return
    match = now.match
    needed = {who for p in match.prompts if not p.by_chance for who in (p.who, p.owner)}
    for step in steps:
        needed.update(*(saying.news_for for _, saying in in_words(match.game, step.events)))
    if not match.prompts or (needed and now.rolling_for == _ALL):
        needed.update(now.rolling_for)
    now.rolling_for = tuple(name for name in now.rolling_for if name not in needed)
