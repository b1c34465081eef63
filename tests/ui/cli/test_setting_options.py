import pytest

from companion.engine.errors import Refused
from companion.games import find_game, setting_options
from companion.ui.cli.setting_options import GivenSettings


@pytest.fixture
def read(tmp_path):
    def gather(data, *assignments, **options):
        (tmp_path / "rules.toml").write_bytes(data)
        given = {one: options[one.key] for one in setting_options("play") if one.key in options}
        settings = GivenSettings(given, assignments, tmp_path / "rules.toml")
        return settings.house_rules(find_game("speed")).given

    return gather


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("section", ["", "[speed]\r\n"])
def test_a_file_saved_by_any_editor(read, encoding, section):
    text = f"# Zoë's track\r\n{section}Laps =\xa03\r\nlap-length = 30\r\n"
    assert read(text.encode(encoding)) == {"laps": 3, "lap_length": 30}


def test_set_beats_the_file_and_an_option_beats_both(read):
    settings = read(b"laps = 1\ntie = 'first'", "laps=2", "tie=roll-off", laps="3")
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
