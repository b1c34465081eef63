"""X22 to X30, and the exact figures."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from companion.engine.dice import Dice
from companion.engine.moves import Command
from tests.support.space_race import SPACE_RACE, of, started

EXACT = [
    (2, "", 2, "", "65/128", "105/256", "305/2048"),
    (2, "", 3, "", "725/2048", "75/256", "3575/32768"),
    (3, "", 0, "", "3/2", "7/8", "3/8"),
    (3, "", 1, "", "75/64", "47/64", "1353/4096"),
    (3, "focus", 3, "focus", "10449/16384", "7533/16384", "24507/131072"),
    (3, "focus", 2, "", "6273/4096", "1719/2048", "10809/32768"),
    (3, "lock", 2, "", "6273/4096", "1719/2048", "127341/262144"),
    (3, "calculate", 2, "evade", "1265/2048", "1015/2048", "3703/16384"),
    (4, "focus lock", 2, "focus", "2621835/1048576", "2078595/2097152", "10229685/16777216"),
]


def every_ending(race, chance):
    """Every throw, with each token spent as the prompt suggests."""
    if not race.tasks:
        yield race.ship("Blue"), chance
        return
    (prompt,) = SPACE_RACE.prompts(race)
    if isinstance(prompt, Dice):
        throws = Counter(" ".join(sorted(up)) for up in product(prompt.faces, repeat=prompt.count))
    else:
        throws = Counter([prompt.default])
    for line, ways in throws.items():
        after, _ = SPACE_RACE.advance(race, prompt.answer(prompt.read(line)))
        yield from every_ending(after, chance * Fraction(ways, throws.total()))


@pytest.mark.parametrize(
    ("attack", "attacker", "agility", "defender", "mean", "hits", "crits"), EXACT
)
def test_the_rules_give_the_exact_damage(
    log, attack, attacker, agility, defender, mean, hits, crits
):
    table = started(log, Red=f"{attack}/0/9/0", Blue=f"0/{agility}/9/0")
    for token in attacker.split():
        table.type("lock Red Blue" if token == "lock" else f"set Red {token} 1")
    table.type(*(f"set Blue {token} 1" for token in defender.split()))
    shot = Command("attack", {"ship": "Red", "target": "Blue", "range": 2})
    endings = list(every_ending(SPACE_RACE.apply(table.match.head.state, shot)[0], Fraction(1)))
    assert sum(ship.cards * chance for ship, chance in endings) == Fraction(mean)
    assert sum(chance for ship, chance in endings if ship.cards) == Fraction(hits)
    assert sum(ship.faceup * chance for ship, chance in endings) == Fraction(crits)

    question = {"attack": attack, "attacker": attacker, "defence": agility, "defender": defender}
    found = SPACE_RACE.odds().before_play(question).data
    assert found["damage"] == [
        float(sum(chance for ship, chance in endings if ship.cards == cards))
        for cards in range(len(found["damage"]))
    ]
    assert [found[key] for key in ("mean", "hit", "mean_crits")] == [
        float(Fraction(figure)) for figure in (mean, hits, crits)
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_hint_agrees_with_the_rules_at_every_step_of_an_attack(log, seed):
    table = started(log, Red="3/0/9/0", Blue="0/2/9/0", seed=seed)
    assert "first give its target" in table.refused("hint")
    table.type("lock Red Blue", "set Red focus 1", "set Blue evade 1", "attack Red Blue 2")
    while (race := table.match.head.state).tasks:
        mean = sum(ship.cards * chance for ship, chance in every_ending(race, Fraction(1)))
        table.type("hint")
        assert table.report.messages[0].data["mean"] == float(mean)
        table.type("")


@pytest.fixture
def table(log):
    return started(log)


def blue(table):
    return of(table, "Blue", "shields", "hull", "faceup")


@pytest.mark.parametrize("line", ["hit hit focus", "hhf", "H h foc", "1 3 5", "326"])
def test_x22_results_by_name_by_letter_or_from_a_d8(table, line):
    assert "2 hits and 1 focus" in table.type("attack Red Blue 2", line)


def test_x22_the_d8_table(table):
    table.type("attack Red Blue 2")
    assert " ".join(table.view.prompt.faces) == "hit hit hit crit focus focus blank blank"
    assert "no 9" in table.refused("1 2 9")
    table.type("hhh")
    assert " ".join(table.view.prompt.faces) == "evade evade evade focus focus blank blank blank"
    assert "evade, focus or blank" in table.refused("hit hit")


@pytest.mark.parametrize(
    ("attacker", "defender", "shot", "dice"),
    [
        ("x-wing", "x-wing", "1", "4 dice against 2"),
        ("x-wing", "x-wing", "3", "3 dice against 3"),
        ("x-wing", "x-wing", "2 obstructed", "3 dice against 3"),
        ("x-wing", "x-wing", "1 ordnance 4", "4 dice against 2"),
        ("x-wing", "x-wing", "3 ordnance 4 obstructed", "4 dice against 3"),
        ("x-wing", "x-wing", "1 weapon 2", "3 dice against 2"),
        ("6/0/4/0", "0/6/4/0", "1 gas", "6 dice against 6"),
    ],
)
def test_x24_how_many_dice(log, attacker, defender, shot, dice):
    assert dice in started(log, Red=attacker, Blue=defender).type(f"attack Red Blue {shot}")


def test_x24_x27_strain_costs_one_die_and_one_token(log):
    table = started(log, Blue="tie")
    assert "against 4" in table.type("set Blue strain 2", "attack Red Blue 3 obstructed")
    table.type("hbb", "ebbb")
    assert of(table, "Blue", "strain") == 1


def test_x27_strain_goes_even_when_no_defence_die_is_thrown(log):
    table = started(log, Blue="0/0/4/0")
    table.type("set Blue strain 1", "attack Red Blue 2", "hbb")
    assert of(table, "Blue", "strain", "hull") == (0, 3)


def test_x23_the_range_is_asked_for_if_it_was_left_out(table):
    table.type("attack Red Blue")
    assert "range, once" in table.refused("1 2")
    assert "4 dice against 2" in table.type("ordnance 4 range 3")


def test_x23_one_attack_on_an_enemy_unless_a_card_says_otherwise(log):
    table = started(log, ships_per_player=2)
    assert "only an enemy" in table.refused("attack r1 r2 1")
    assert "only in edition 2.5" in table.refused("attack r1 b1 0")
    table.type("attack r1 b1 2")
    assert "under way" in table.refused("attack r2 b1 2")
    table.type("bbb")
    assert "its one attack" in table.refused("attack r1 b2 2")
    assert "Red 1 attacks Blue 2" in table.type("insist")


def test_x23_at_range_0_in_the_later_edition_nothing_is_added_or_modified(log):
    table = started(log, edition=2.5)
    table.type("action Red focus", "lock Red Blue")
    assert "primary weapon" in table.refused("attack Red Blue 0 weapon 3")
    assert "3 dice against 2" in table.type("attack Red Blue 0")
    table.type("hff")
    assert table.view.prompt.who == "Blue"


@pytest.mark.parametrize(
    ("spent", "result", "left"),
    [
        ("focus", "3 hits", (0, 1, 2)),
        ("calculate", "2 hits and 1 focus", (1, 0, 2)),
        ("force force", "3 hits", (1, 1, 0)),
        ("focus force", "3 hits", (0, 1, 1)),
    ],
)
def test_x25_tokens_in_attack(log, spent, result, left):
    table = started(log, Red="luke")
    table.type(
        "set Red focus 1", "set Red calculate 1", "set Red evade 1", "attack Red Blue 2", "hff"
    )
    assert table.view.prompt.options == ("focus", "calculate", "force", "force")
    assert "No die would be left" in table.refused("focus force force")
    assert result in table.type(spent)
    assert of(table, "Red", "focus", "calculate", "force") == left


def test_x25_nothing_is_offered_without_a_result_to_turn_and_spending_is_optional(table):
    table.type("action Red focus", "action Blue focus", "attack Red Blue 2", "hhb")
    assert table.view.prompt.kind == "dice"
    table.type("fb", "none")
    assert (blue(table), table.facts("focus")) == ((0, 4, 0), [1, 1])


@pytest.mark.parametrize(("defence", "shields"), [("bb", 0), ("ef", 1), ("bf", 0)])
def test_x25_an_evade_token_turns_one_die_and_adds_none(table, defence, shields):
    table.type("action Blue evade", "attack Red Blue 2", "hhh", defence, "evade")
    assert (blue(table)[:2], of(table, "Blue", "evade")) == ((shields, 4), 0)


def test_x25_with_all_evades_the_token_is_not_offered(table):
    table.type("action Blue evade", "attack Red Blue 2", "hhh", "ee")
    assert (blue(table), table.view.prompt.options) == ((1, 4, 0), ("end",))


@pytest.mark.parametrize(("line", "count"), [("y", 2), ("fb", 2), ("b", 1)])
def test_x26_the_dice_to_reroll_are_typed_as_dice_are(table, line, count):
    table.type("lock Red Blue", "attack Red Blue 2", "hfb")
    assert "just before" in table.refused("dice +1")
    table.type(line)
    assert table.view.prompt.count == count


def test_x26_a_lock_rerolls_any_dice_once_against_its_target_and_is_replaced(log):
    table = started(log, "Red", "Blue", "Gold")
    table.type("action Red lock", "Gold", "lock Red Blue", "attack Red Gold 2", "bbb", "end")
    assert "cannot lock" in table.refused("lock Red Red")
    table.type("attack Red Blue 2", "hfb")
    assert table.view.prompt.default == "blank focus"
    assert "1 focus, 1 crit and 1 blank" in table.type("hit blank", "cb")
    assert (table.view.prompt.who, of(table, "Red", "lock")) == ("Blue", None)


@pytest.mark.parametrize(
    ("attack", "defence", "after"),
    [
        ("hhc", "eb", (0, 3, 1)),
        ("hcb", "eb", (0, 4, 0)),
        ("hcc", "ee", (0, 4, 0)),
        ("chh", "bb", (0, 2, 1)),
    ],
)
def test_x28_x29_hits_are_cancelled_first_and_suffered_first(table, attack, defence, after):
    table.type("damage Blue 1", "attack Red Blue 2", attack, defence)
    assert blue(table) == after


def test_x29_a_repaired_card_still_counts(table):
    table.type("damage Blue 2 hits and 1 crit", "repair Blue")
    assert blue(table) == (0, 3, 0)
    assert "no faceup card" in table.refused("repair Blue")


@pytest.mark.parametrize(("victim", "fires"), [("1/0/1/0 init 3", True), ("1/0/1/0 init 2", False)])
def test_x30_a_victim_of_the_same_initiative_still_fires(log, victim, fires):
    table = started(log, Red="x-wing init 3", Blue=victim)
    assert ("until it has fired" in table.type("attack Red Blue 2", "hhh")) == fires
    if fires:
        table.type("attack Blue Red 2")
    else:
        assert "destroyed before it could fire" in table.refused("attack Blue Red 2")


def test_a_die_is_turned_during_an_attack_or_straight_after_it(table):
    table.type("action Red focus", "attack Red Blue 2", "hbb", "die blank focus")
    table.type("focus", "eb")
    assert blue(table) == (1, 4, 0)
    table.type("die blank to crit")
    assert blue(table) == (0, 4, 0)
    table.type("die blank evade")
    assert blue(table) == (1, 4, 0)
    assert "No attack die shows blank" in table.refused("die blank hit")
    table.type("undo", "undo", "gate Red")
    assert "No attack is under way" in table.refused("die blank hit")


def test_a_miss_that_becomes_a_hit_asks_for_the_defence(table):
    table.type("attack Red Blue 2", "bbb", "die blank hit")
    assert (table.view.prompt.who, table.view.prompt.count) == ("Blue", 2)


def test_the_number_of_dice_can_be_changed_before_each_throw(table):
    table.type("attack Red Blue 2", "dice +1", "hhhh", "dice 1")
    table.type("e")
    assert blue(table) == (0, 3, 0)
    assert "just before they are thrown" in table.refused("dice 3")
