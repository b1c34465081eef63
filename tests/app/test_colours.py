"""Each player's colour."""

from companion.app.colours import COLOURS, choose_colours, colours_together, own_colours
from companion.app.tables.table import Table
from tests.support.app import speed_game


def colours_in_a_race(log, *names, **settings):
    table = Table(log)
    try:
        return dict(table.begin(speed_game(*names, **settings)).view.colours)
    finally:
        table.close()


def test_a_colour_stays_in_another_seat_and_beside_newcomers(log):
    first = colours_in_a_race(log, "Mia", "Tom")
    second = colours_in_a_race(log, "Ana", "TOM", "Mia")
    assert (second["Mia"], second["TOM"]) == (first["Mia"], first["Tom"])
    assert len(set(second.values())) == 3


def test_of_two_with_one_colour_the_second_borrows_another_for_that_game_only(log):
    choose_colours(log.path, {"Mia": "pink", "Tom": "pink"})
    together = colours_in_a_race(log, "Mia", "Tom")
    assert together["Mia"] == "pink" != together["Tom"]
    assert colours_in_a_race(log, "Ana", "Tom")["Tom"] == "pink"


def test_somebody_who_is_named_after_a_colour_has_it_first():
    colours = colours_together(["Mia", "Red bot", "Gold Leader"], {"mia": "red"})
    assert (colours["Red bot"], colours["Gold Leader"]) == ("red", "yellow")
    assert colours["Mia"] not in ("red", "yellow")


def test_twelve_players_have_twelve_colours():
    assert set(colours_together([f"P{n}" for n in range(12)], {}).values()) == set(COLOURS)


def test_a_damaged_file_of_colours_costs_only_the_choices(log):
    usual = colours_in_a_race(log, "Mia", "Tom")
    file = log.path.with_name(f"{log.path.name}.colours")
    for text in ('{"mia": "pi', "[]", '{"mia": "red\\"><b>", "tom": [1]}'):
        file.write_text(text)
        assert own_colours(log) == {"mia": usual["Mia"], "tom": usual["Tom"]}
