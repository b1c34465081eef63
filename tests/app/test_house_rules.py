"""Settings from a rules file or a track file."""

import pytest

from companion.app.games import new_setup
from companion.app.house_rules import HouseRules
from companion.catalogue import find_game
from companion.engine.errors import Refused
from companion.games.bmx.tracks.layouts import LAYOUTS
from tests.support.bmx import BMX


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.toml"


def read(file, data):
    file.write_bytes(data)
    rules = HouseRules(find_game("speed"))
    rules.add_file(file, "rules")
    return rules.given


def track_rules(file):
    rules = HouseRules(BMX)
    rules.add_file_or_value("track", str(file))
    return rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("section", ["", "[speed]\r\n"])
def test_a_file_saved_by_any_editor(file, encoding, section):
    text = f"# Zoë's track\r\n{section}Laps =\xa03\r\nlap-length = 30\r\n"
    assert read(file, text.encode(encoding)) == {"laps": 3, "lap_length": 30}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"laps = 2\ntie = first", "not TOML .*line 2.*put words in quotes"),
        (b"laps = " + b"[" * 100_000, "not TOML"),
        (b"laps = 1\nLAPS = 2", "sets laps twice"),
        (b"#" * (1024 * 1024 + 1), "over 1 MB"),
        (b" \r\n", "is empty"),
        (b"```toml\nlaps = 2\n```", "delete the lines that start with ```"),
        ("tie = \u201cfirst\u201d".encode(), "use plain quotes"),
        (b"laps: 2", "put = between"),
        (b"// ours\nlaps = 2", "start a comment with #"),
        (b"laps =", "give the setting a value"),
        (b"nitro = True", "small letters"),
        (b"laps = 1\nlaps = 2", "repeats an earlier one"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_named(file, data, reason):
    with pytest.raises(Refused, match=f"mine.toml .*{reason}"):
        read(file, data)


@pytest.mark.parametrize("number", [b"1.000", b'"1.000"'])
def test_a_number_with_a_point_for_thousands_is_not_taken_for_one(file, number):
    with pytest.raises(Refused, match=r'lap_length cannot be "1\.000": .* without a point'):
        find_game("speed").settings.read(read(file, b"lap_length = " + number))


def test_a_rules_file_of_comments_sets_nothing(file):
    assert read(file, b"# laps = 3") == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_track_file_reads_the_same_from_notepad(file, encoding, end):
    lines = ["# Zoë's garden", 'name = "Garden"', "", "[space_effects]", "2 = { bonus = 1 }", ""]
    file.write_bytes(end.join(lines).encode(encoding))
    assert track_rules(file).given == {"name": "Garden", "space_effects": {"2": {"bonus": 1}}}


def test_a_track_file_that_is_absent_or_empty_is_no_track(file):
    with pytest.raises(Refused, match=r"track file .*mine\.toml cannot be read"):
        track_rules(file)
    file.touch()
    with pytest.raises(Refused, match="is empty"):
        track_rules(file)


@pytest.mark.parametrize(
    ("line", "field", "reason"),
    [
        ("puddle_spaces = [5, 29]", "puddle_spaces", "space 29, off the end"),
        ("boards = 2\npuddles = 15", "puddle_spaces", "from 1 to 14"),
        ("puddle_spaces = [0]", "puddle_spaces", "count up from 1"),
        ("puddle_spaces = [-3]", "puddle_spaces", "list spaces like"),
        ("narrow_spaces = [true]", "narrow_spaces", "list spaces like"),
        ('downhill_spaces = "14-8"', "downhill_spaces", "like 8-14"),
        ("lanes = 0", "lanes", "from 1 to 4"),
        ("lanes = []", "lanes", "from 1 to 4"),
        ("start_positions = [0, 0]", "start_positions", "room for 2 bikes, not 4"),
        ("start_positions = [0, 0, 0, -1]", "start_positions", "3 bikes at 0"),
        ("weather_faces = [0, 1, 2]", "weather_faces", "six reaches"),
        ("space_effects = { 5 = { max = 0 } }", "space_effects", "from 1 to 20"),
        ("space_effects = { 5 = 3 }", "space_effects", "max = 3"),
        ("downhill_keep = 4", "downhill_keep", "3 are drawn"),
        ('track = "park"\nboards = 2', "puddle_spaces", "space 19"),
        ("puddels = [5]", "puddels", "does not exist"),
    ],
)
def test_a_bad_track_is_refused_naming_the_file_and_the_field(file, line, field, reason):
    file.write_text(line)
    rules = track_rules(file)
    rules.add_options({"bots": "2"})
    with pytest.raises(Refused) as refused, rules.naming_files():
        new_setup(BMX, ["A", "B"], rules.given).describe()
    assert str(refused.value).startswith(f"In the track file {file}, the setting {field} ")
    assert reason in str(refused.value)


@pytest.mark.parametrize("track", LAYOUTS)
def test_our_tracks_say_that_they_are_ours_and_are_stored_whole(track):
    settings = BMX.settings.read({"track": track, "space_effects": "3:+1 3-4:max 2"})
    assert settings.name.startswith("Our ")
    assert len(settings.puddle_spaces) == 2
    assert BMX.settings.read(settings.data() | {"track": "own"}).data() == settings.data() | {
        "track": "own"
    }
