import pytest

from play.app import error_log
from play.app.crash_handler import log_error
from tests.support.systems import only_on_linux


def test_a_full_log_is_set_aside_and_only_one_old_log_is_kept(home, monkeypatch):
    monkeypatch.setattr(error_log, "MAX_BYTES", 1000)
    for word in ("first", "second", "third"):
        log_error(ValueError(f"{word} %s \udcff".ljust(600)))
    assert sorted(each.name for each in home.iterdir()) == ["errors.log", "errors.log.1"]
    assert "ValueError: third %s ?" in (home / "errors.log").read_text()
    assert "second" in (home / "errors.log.1").read_text()


@pytest.mark.parametrize(
    "fault", ["cannot be opened", pytest.param("disk is full", marks=only_on_linux("/dev/full"))]
)
def test_only_the_details_are_printed_if_the_log_cannot_be_written(home, capsys, fault):
    home.mkdir()
    if fault == "cannot be opened":
        (home / "errors.log").mkdir()
    else:
        (home / "errors.log").symlink_to("/dev/full")
    log_error(ValueError("a slip"))
    assert capsys.readouterr().err == "ValueError: a slip\n\n"
