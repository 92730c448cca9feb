import dataclasses
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from model.design import balancing
from model.files.levels import load_level, save_level
from model.files.proof import medal_problems, with_proof
from model.games.corydoras.level import CorydorasLevel
from tests.support.races import played_by_bots

YARD = CorydorasLevel(seats=2, turns=3, kinds=6, chain_cap=1)


@pytest.fixture
def balance(run, tmp_path, monkeypatch):
    search = balancing.balance
    monkeypatch.setattr("editor.cli.design.WorkerPool", ThreadPoolExecutor)
    monkeypatch.setattr(
        balancing,
        "balance",
        lambda asked, *rest: search(dataclasses.replace(asked, effort=0.3), *rest),
    )

    def balance(level, *flags):
        save_level(level, tmp_path / "in.gwlevel")
        return run("balance", "in.gwlevel", "-o", "out.gwlevel", *flags)

    return balance


def test_generate_writes_the_same_level_for_the_same_seed_and_wishes(run, tmp_path):
    def generate(name, seed, *flags):
        status, data, _ = run("generate", "duel", "-o", name, "--seed", seed, *flags, "--json")
        assert (status, data["path"], data["got"]["radius"], data["got"]["lights"]) == (
            0,
            name,
            5,
            6,
        )
        return (tmp_path / name).read_bytes()

    first = generate("a.gwlevel", "4", "--want", "radius=5", "lights=6")
    assert first == generate("b.gwlevel", "4", "--want", "lights=6", "--want", "radius=5")
    assert first != generate("c.gwlevel", "5", "--want", "radius=5", "lights=6")
    assert run("check", "a.gwlevel", "--json")[1]["problems"] == []


def test_generate_refuses_a_wrong_wish_and_writes_nothing(run, tmp_path):
    status, _, error = run("generate", "racetrack", "-o", "t.gwlevel", "--want", "par=3")
    assert (
        status == 1 and "par must be 18 or more" in error and not (tmp_path / "t.gwlevel").exists()
    )
    assert run("generate", "racetrack", "-o", "t.gwlevel", "--want", "par")[0] == 2
    assert "t.png: a level is written as" in run("generate", "racetrack", "-o", "t.png")[2]


def test_balance_writes_the_fairer_level_with_its_figures(balance, tmp_path):
    status, data, _ = balance(CorydorasLevel(seats=2, turns=3, kinds=6, handicap_2=300), "--json")
    assert (status, data["path"], data["changes"]) == (0, "out.gwlevel", 1)
    assert (data["before"]["kind"], data["before"]["seat"]) == ("unfair", 1)
    assert data["after"]["share"]["value"] < 0.6 < data["before"]["share"]["value"]
    assert [each["bots"][0] for each in data["after"]["by_bots"]] == ["casual", "strong"]
    written = load_level(tmp_path / "out.gwlevel")
    assert 0.8 < written.handicap_1 / written.handicap_2 < 1.25


def test_balance_warns_of_a_proof_that_an_offer_breaks(balance):
    level = CorydorasLevel(seats=2, turns=3, kinds=6, handicap_1=300)
    matches = (played_by_bots(level, "casual", "casual", people=[0], seed=n) for n in range(99))
    proved = (with_proof(level, match) for match in matches)
    close = next(
        each
        for each in proved
        if not medal_problems(each) and medal_problems(replace(each, handicap_1=140))
    )
    (warning,) = balance(close, "--json")[1]["warnings"]
    assert warning.startswith("The proof no longer holds")


def test_balance_passes_a_fair_level_on_and_never_overwrites_its_input(balance, run, tmp_path):
    status, text, _ = balance(YARD)
    assert status == 0 and "fair already" in text and load_level(tmp_path / "out.gwlevel") == YARD
    assert run("balance", "in.gwlevel", "-o", "in.gwlevel")[0] == 1


def test_balance_writes_nothing_if_nothing_helps(balance, tmp_path):
    lopsided = CorydorasLevel(seats=2, turns=1, rows=("!!!!!?????",) * 5 + ("?" * 10,) * 5)
    status, data, error = balance(lopsided, "--json")
    assert (status, data["path"], data["offers"]) == (1, None, [])
    assert "in.gwlevel: no edit was found" in error and not (tmp_path / "out.gwlevel").exists()
