"""Bots that are named after the spare bikes."""

import json

import pytest

from companion.api import BadSetting
from companion.app.games import new_setup
from companion.app.records.players import player_statistics
from companion.app.tournaments.parties import party_rules
from companion.ui.web.home.draft import Draft
from companion.ui.web.home.fields import fields_of
from tests.support.bmx import BMX, race, spaces

NAMES = "Lightning,Old Rusty"


@pytest.mark.parametrize("given", [NAMES, ' Lightning , "Old  Rusty" ', ["Lightning", "Old Rusty"]])
def test_ways_to_write_the_names(given):
    assert BMX.settings.read({"bot_names": given}).bot_names == ("Lightning", "Old Rusty")


@pytest.mark.parametrize("given", ["", "none", [], NAMES])
def test_the_names_come_back_as_they_are_stored_and_as_they_are_spelt(given):
    settings = BMX.settings.read({"bot_names": given})
    assert BMX.settings.read(json.loads(json.dumps(settings.data()))) == settings
    assert BMX.settings.read({"bot_names": settings.spell("bot_names")}) == settings


@pytest.mark.parametrize(
    ("settings", "bikes"),
    [
        ({"bot_names": NAMES}, ("Ann", "Lightning", "Old Rusty")),
        ({"bot_names": "Lightning", "bots": 3}, ("Ann", "Lightning", "Red bot", "Yellow bot")),
        ({"bot_names": "Red Rocket", "bots": 2}, ("Ann", "Red Rocket", "Yellow bot")),
        ({"bot_names": NAMES, "bots_only": True}, ("Lightning", "Old Rusty")),
    ],
)
def test_who_rides(log, settings, bikes):
    assert race(log, "Ann", **settings).match.head.state.names == bikes


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"bot_names": NAMES, "bots": 1}, "2 names for 1 bot: have 2 bots, or fewer names"),
        ({"bot_names": "a,b,c,d,e"}, "give 4 at most"),
        ({"bot_names": "a,b,c,d"}, "with 1 rider: .* give 3 at most"),
        ({"bot_names": "Zip,ZIP"}, "two bots are called"),
        ({"bot_names": "Zip,,Zap"}, "one name is empty"),
        ({"bot_names": ["\u200b"]}, "one name is empty"),
        ({"bot_names": "x" * 61}, "60 characters or fewer"),
        ({"bot_names": ["Zip, Zap"]}, "a comma separates"),
        ({"bot_names": "All"}, "another meaning"),
        ({"bot_names": "weather"}, "another meaning"),
        ({"bot_names": [1, 2]}, "give names with commas"),
    ],
)
def test_bad_names_are_refused_and_nothing_is_logged(log, settings, reason):
    with pytest.raises(BadSetting, match=f"The setting bot_names .*{reason}"):
        race(log, "Ann", **settings)
    assert log.latest() is None


def test_typed_lines_name_the_bots_also_after_a_restart(log):
    table = race(log, "Ann", bot_names=NAMES)
    assert "Lightning rolls 4" in table.type("3", "4")
    table.restart()
    table.type("old rusty 2", "place Old Rusty 9", "tokens light 2")
    assert (spaces(table), table.facts("exhaustion")) == ([3, 4, 9], [0, 2, 0])


def test_bots_only_with_names_that_start_alike(log):
    table = race(log, "Ann", bots_only=True, bot_names="Old Rusty,Old Blue")
    (tired,) = (spec for spec in BMX.commands(table.match.head.state) if spec.name == "tired")
    table.type("puddle old blue", "old blue 5", tired.example)
    assert (table.facts("speed"), table.facts("exhaustion")) == ([0, 3], [1, 1])
    assert "Old Blue wins" in table.type("finish old blue")


def test_a_bots_win_does_not_count_for_a_person_of_that_name(log):
    race(log, "Ann", bots_only=True, bot_names="Ben").type("finish Ben")
    race(log, "Ben", bots_only=True).type("finish")
    (statistics,) = player_statistics(log, BMX).by_game
    assert {career.name: career.wins for career in statistics.careers} == {"Ann": 0, "Ben": 0}


def test_with_saved_settings_a_bot_leaves_its_name_to_a_person():
    setup = new_setup(BMX, ["lightning"], BMX.settings.read({"bot_names": NAMES}).data())
    assert BMX.start(setup.settings, setup.names)[0].names == ("lightning", "Red bot", "Old Rusty")


def test_a_party_has_no_bots_whatever_their_names():
    settings = BMX.settings.read(party_rules(BMX, 6, 60, {"bot_names": NAMES}).settings)
    assert BMX.bots(settings, ()) == ()


def test_the_form_takes_the_names_as_text(log):
    draft = Draft(game_key="bmx")
    draft.change_setting("bot_names", NAMES)
    fields = {field.rule.setting: field for field in fields_of(BMX, draft.given, 1, ())}
    assert (fields["bot_names"].kind, fields["bot_names"].value) == ("text", "Lightning, Old Rusty")
    assert [value for _, value in fields["bots"].numbers] == [2]
    assert draft.setup({}).describe().startswith("Lightning and Old Rusty")
    draft.add_player(log, "Lightning")
    assert draft.setup({}).describe().startswith("Lightning, Red bot and Old Rusty")


@pytest.mark.parametrize(
    ("given", "players", "seats"),
    [
        ({"bot_names": "Zip"}, None, ("Rider 1", "Rider 2", "Zip")),
        ({"bot_names": "Zip,Zap,Zoom"}, None, ("Rider 1", "Zip", "Zap", "Zoom")),
        ({"bot_names": "Zip", "bots": 2}, 0, ("Zip", "Red bot")),
    ],
)
def test_the_simulators_seats(given, players, seats):
    assert BMX.simulation().trial(given, players).seats == seats
