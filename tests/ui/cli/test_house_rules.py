import pytest

from companion.engine.errors import Refused
from companion.games import find_game
from companion.ui.cli.house_rules import HouseRules


@pytest.fixture
def read(tmp_path):
    def gather(data, *assignments, **options):
        (tmp_path / "rules.toml").write_bytes(data)
        house = HouseRules(find_game("speed"))
        house.add_file(tmp_path / "rules.toml", "rules")
        house.add_assignments(assignments)
        house.add_options(options)
        return house.given

    return gather


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("section", ["", "[speed]\r\n"])
def test_a_file_saved_by_any_editor(read, encoding, section):
    text = f"# Zoë's track\r\n{section}Laps =\xa03\r\nlap-length = 30\r\n"
    assert read(text.encode(encoding)) == {"laps": 3, "lap_length": 30}


def test_set_beats_the_file_and_an_option_beats_both(read):
    settings = read(b"laps = 1\ntie = 'first'", "laps=2", "tie=roll-off", laps="3", lap_length=None)
    assert settings == {"laps": "3", "tie": "roll-off"}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"laps = 2\ntie = first", "not TOML .*line 2"),
        (b"laps = " + b"[" * 100_000, "not TOML"),
        (b"laps = 1\nLAPS = 2", "sets laps twice"),
        (b"#" * (1024 * 1024 + 1), "over 1 MB"),
    ],
    ids=["unquoted", "nested", "twice", "large"],
)
def test_a_bad_file_is_named(read, data, reason):
    with pytest.raises(Refused, match=f"rules.toml .*{reason}"):
        read(data)
