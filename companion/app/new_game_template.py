"""Take turns to throw a die, and move that many spaces. A six gives you another throw.

The first to reach the flag wins.
"""

# The text above is what players see as the rules. Change anything here, save, and play again.

from dataclasses import dataclass

from companion.api import Answer, Board, Dice, Game, Racing, Row, Say, Settings, Track, setting


class Rules(Settings):
    """What can be chosen before a game, such as with --set length=30."""

    length: int = setting(20, "Spaces to the flag", least=5, most=200)


@dataclass
class Race:
    """All that there is to know about a game at one moment."""

    rules: Rules
    names: tuple[str, ...]
    spaces: dict[str, int]
    turn: int = 0


def start(rules: Rules, names: tuple[str, ...]) -> tuple[Race, list[Say]]:
    return Race(rules, names, dict.fromkeys(names, 0)), [Say("Put your pieces on the start.")]


def prompts(race: Race) -> list[Dice]:
    """Who is asked for what. When nobody is, the game is over, and whoever is farthest wins."""
    if max(race.spaces.values()) >= race.rules.length:
        return []
    return [Dice(who=race.names[race.turn % len(race.names)], count=1)]


def advance(race: Race, throw: Answer) -> tuple[Race, list[Say]]:
    """What a throw does, and what to say about it."""
    (face,) = throw.dice
    race.spaces[throw.who] = min(race.spaces[throw.who] + face, race.rules.length)
    said = [Say(f"{throw.who}: move {face}.")]
    if face != 6:
        race.turn += 1
    elif prompts(race):
        said.append(Say("Throw again!", "good"))
    return race, said


def board(race: Race) -> Board:
    length = race.rules.length
    rows = [Row(name, track=Track(length, at)) for name, at in race.spaces.items()]
    return Board(rows, course=f"{length} spaces")


GAME = Game(
    title="Race to the Flag",
    settings=Rules,
    start=start,
    prompts=prompts,
    advance=advance,
    board=board,
    racing=Racing(),  # It is a race, so it can be played in tournaments.
)
