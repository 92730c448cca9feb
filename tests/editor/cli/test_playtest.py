import pytest

from model.files.levels import save_level
from model.games.corydoras.level import CorydorasLevel
from tests.support.duel_levels import arena
from tests.support.packs import encoded_pack
from tests.support.racetrack_levels import ring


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


def test_auto_plays_until_it_is_sure_and_the_baseline_plays_as_many(playtest, no_workers):
    flags = "--games", "auto", "--set", "handicap_2=400", "--baseline", "y.gwlevel", "--json"
    _, data, _ = playtest(*flags)
    assert (data["verdict"]["kind"], data["verdict"]["seat"]) == ("unfair", 1)
    assert 50 <= data["games"] == data["figures"]["turns"]["baseline"]["games"] <= 400
    assert playtest(*flags, "--jobs", "3")[1]["figures"] == data["figures"]


def test_a_pack_gets_a_row_for_each_level(run, playtest, no_workers, tmp_path):
    levels = [CorydorasLevel(seats=2, turns=3, kinds=6), arena(None, None), ring(title="Ring")]
    (tmp_path / "p.gwpack").write_bytes(encoded_pack(levels))
    flags = "playtest", "p.gwpack", "--games", "12", "--set", "turns=2"
    status, data, error = run(*flags, "--csv", "g.csv", "--report", "r.html", "--json")
    yard, broken, track = data["levels"]
    assert yard["metrics"] == playtest("--json")[1]["metrics"]
    assert broken["error"] == "a duel needs both starts" and status == 1 and "level 2" in error
    assert (track["title"], track["game"], track["games"]) == ("Ring", "racetrack", 12)
    table = (tmp_path / "g.csv").read_text("utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in table] == ["level", *"1" * 12, *"3" * 12]
    assert len(run(*flags)[1].splitlines()) == 4 and run(*flags, "--sweep", "kinds")[0] == 2
