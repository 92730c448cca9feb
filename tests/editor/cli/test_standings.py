"""The `standings` command, and what `check` says of medals."""

import json

import pypdfium2 as pdfium
import pytest
from msgspec.structs import replace

from model.files.levels import save_level
from model.files.matches import match_to_json, save_match
from model.files.proof import with_proof
from model.files.result_line import to_message
from tests.support.packs import encoded_pack
from tests.support.paper import words
from tests.support.races import race, track


@pytest.fixture(autouse=True)
def results(tmp_path):
    (tmp_path / "cup.gwpack").write_bytes(encoded_pack([track(1), track(2)]))
    save_match(race(track(1), "Ann"), tmp_path / "ann.gwmatch")
    chat = "\n".join(f"[12:0{n}] {to_message(race(track(n), '<b>Bob', lost=1))}" for n in (1, 2))
    (tmp_path / "chat.txt").write_text(chat, encoding="utf-8-sig", newline="\r\n")


def test_matches_and_lines_are_ranked_together(run):
    status, out, _ = run("standings", "cup.gwpack", "ann.gwmatch", "chat.txt", "--json")
    assert (status, out["refused"], out["levels"]) == (0, [], ["Ring 1", "Ring 2"])
    assert [(each["name"], each["points"]) for each in out["players"]] == [
        ("<b>Bob", 17),
        ("Ann", 10),
    ]
    assert out["players"][1]["results"] == [{"place": 1, "points": 10, "text": "22 turns"}, None]
    _, out, _ = run("standings", "cup.gwpack", "ann.gwmatch", "chat.txt")
    assert out.splitlines()[2].split() == ["2nd", "Ann", "10", "10", "-"]


def test_an_altered_or_unfinished_match_is_refused_and_the_rest_still_count(run, tmp_path):
    content = match_to_json(race(track(1), "Cy"))
    content["actions"][5] = 0, [1, 1]
    (tmp_path / "cy.gwmatch").write_text(json.dumps(content))
    (match := race(track(1), "Di")).rewind(4)
    save_match(match, tmp_path / "di.gwmatch")
    (tmp_path / "hello.txt").write_text("hello")
    files = ("cy.gwmatch", "di.gwmatch", "hello.txt")
    status, out, _ = run("standings", "cup.gwpack", "ann.gwmatch", *files, "--json")
    assert status == 0 and [each["name"] for each in out["players"]] == ["Ann"]
    assert [(each["source"], each["reason"][:21]) for each in out["refused"]] == list(
        zip(
            files,
            ("action 6 cannot be pl", "the match is not fini", "it holds no result: a"),
            strict=True,
        )
    )
    status, _, err = run("standings", "cup.gwpack", "cy.gwmatch")
    assert status == 1 and "no result counts. cy.gwmatch: action 6" in err


def test_the_table_is_written_as_csv_or_pdf_and_again(run, tmp_path):
    for name in ("t.csv", "t.pdf") * 2:
        assert run("standings", "cup.gwpack", "ann.gwmatch", "chat.txt", "-o", name)[0] == 0
    assert "2,Ann,10,10,22 turns,," in (tmp_path / "t.csv").read_text(encoding="utf-8-sig")
    (page,) = map(words, pdfium.PdfDocument(tmp_path / "t.pdf"))
    assert "1st <b>Bob 7 10 17" in page and "2. Ring 2" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.txt", "missing.txt: No such file"),
        ("chat.txt -o t.xls", "t.xls: standings are written as"),
    ],
)
def test_a_wrong_path_is_an_error(run, arguments, message):
    status, _, err = run("standings", "cup.gwpack", *arguments.split())
    assert status == 1 and message in err


def test_check_warns_of_a_proof_that_no_longer_holds(run, tmp_path):
    level = replace(with_proof(track(), race(track())), laps=2)
    save_level(level, tmp_path / "a.gwlevel")
    (tmp_path / "a.gwpack").write_bytes(encoded_pack([level]))
    for name in ("a.gwlevel", "a.gwpack"):
        status, out, _ = run("check", name, "--json")
        assert status == 0 and "failed-proof" in [each["code"] for each in out["problems"]]
