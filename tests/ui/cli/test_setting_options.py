import pytest

from companion.catalogue import find_game, setting_options
from companion.ui.cli.setting_options import GivenSettings


@pytest.fixture
def read(tmp_path):
    def gather(data, *assignments, **options):
        (tmp_path / "rules.toml").write_bytes(data)
        given = {one: options[one.key] for one in setting_options("play") if one.key in options}
        settings = GivenSettings(given, assignments, tmp_path / "rules.toml")
        return settings.house_rules(find_game("speed")).given

    return gather


def test_set_beats_the_file_and_an_option_beats_both(read):
    settings = read(b"laps = 1\ntie = 'first'", "laps=2", "tie=roll-off", laps="3")
    assert settings == {"laps": "3", "tie": "roll-off"}
