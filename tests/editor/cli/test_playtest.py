import pytest

from model.files.levels import save_level
from model.games.corydoras.level import CorydorasLevel


@pytest.fixture
def playtest(run, tmp_path):
    save_level(CorydorasLevel(seats=2, turns=2, kinds=6), tmp_path / "y.gwlevel")
    return lambda *more: run("playtest", "y.gwlevel", "--games", "12", *more)


def test_all_of_the_lab_is_on_the_command_line(playtest, tmp_path):
    status, data, _ = playtest(
        *("--set", "turns=3", "--baseline", "y.gwlevel", "--skill", "2", "--sweep", "kinds"),
        *("--csv", "g.csv", "--report", "r.html", "--records", "kept", "--json"),
    )
    turns = data["figures"]["turns"]
    assert (status, turns["value"], turns["change"]["value"]) == (0, 6, 2)
    assert turns["more_than_noise"] and data["findings"][0]["code"] == "changed"
    assert [bar["label"] for bar in data["sweep"]["figures"]["waves"]] == ["4", "5", "6"]
    wins = data["seats"][0]["win_rate"]
    assert wins["low"] < wins["value"] == data["seats"][0]["wins"] / 12 < wins["high"]
    assert len(data["skill"]) == 3 and len(data["hot_spots"]["cleared"]) == 5
    assert len((tmp_path / "g.csv").read_bytes().splitlines()) == 1 + 5 * 12 + 6
    assert len(list((tmp_path / "kept").iterdir())) == 12
    assert "Changed from the baseline" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--sweep title", "cannot be swept"),
        ("--sweep gold=5,50", "from 0 to 20"),
        ("--sweep gold --measure luck", "there is no measure 'luck'"),
        ("--baseline ring.gwlevel", "ring.gwlevel: the baseline is a level of another game"),
        ("--csv y.gwlevel", "would be overwritten"),
        ("--report nowhere/r.html", "its folder does not exist"),
    ],
)
def test_refusals(playtest, flags, why):
    status, _, error = playtest(*flags.split())
    assert status == 1 and why in error
