"""Throw a die as often as you dare. Each throw adds to your pot, but a 1 loses the pot.

Hold to add the pot to your score. The first to reach the target wins.
"""

from dataclasses import dataclass

from companion.api import Answer, Board, Choice, Dice, Game, Prompt, Row, Say, Settings, setting


class PigSettings(Settings):
    target: int = setting(100, "Points to win", least=10, most=500)


@dataclass
class Pig:
    target: int
    scores: dict[str, int]
    turn: int = 0
    pot: int = 0
    must_choose: bool = False


def start(settings: PigSettings, names: tuple[str, ...]) -> tuple[Pig, list[Say]]:
    return Pig(settings.target, dict.fromkeys(names, 0)), []


def prompts(pig: Pig) -> list[Prompt]:
    who = list(pig.scores)[pig.turn % len(pig.scores)]
    if max(pig.scores.values()) >= pig.target:
        return []
    if pig.must_choose:
        return [Choice(who=who, options=("again", "hold"), implied_answer="again")]
    return [Dice(who=who)]


def advance(pig: Pig, move: Answer) -> tuple[Pig, list[Say]]:
    pig.must_choose = False
    if move.value == "again":
        return pig, []
    if move.value == "hold":
        pig.scores[move.who] += pig.pot
        said = Say(f"{move.who} banks {pig.pot}.", "good")
    elif move.dice == (1,):
        said = Say(f"{move.who} loses the pot!", "bad")
    else:
        pig.pot += move.dice[0]
        pig.must_choose = True
        return pig, [Say(f"The pot is {pig.pot}.")]
    pig.turn, pig.pot = pig.turn + 1, 0
    return pig, [said]


def board(pig: Pig) -> Board:
    rows = [Row(name, score=score) for name, score in pig.scores.items()]
    return Board(rows, course=f"first to {pig.target}", notes=[f"In the pot: {pig.pot}"])


GAME = Game(
    title="Pig", settings=PigSettings, start=start, prompts=prompts, advance=advance, board=board
)
