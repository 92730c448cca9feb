from datetime import date

from msgspec.structs import replace

from model.design.daily import track_of_the_day
from model.files.levels import load_level, save_level
from play.app.application import data_path
from play.app.recent_files import recent_files
from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, click


class Monday(date):
    @classmethod
    def today(cls):
        return date(2027, 1, 4)


def test_a_click_races_on_todays_track_and_keeps_it(qtbot, player, monkeypatch):
    monkeypatch.setattr("play.library.daily.date", Monday)
    click(player.daily_card)
    qtbot.waitUntil(lambda: player.page is not None, timeout=SOLVER_TIMEOUT_MS)
    assert (
        player.page.match.level == track_of_the_day(Monday.today()) == load_level(recent_files()[0])
    )


def test_an_edited_copy_is_kept_and_the_race_is_on_the_real_one(qtbot, player, monkeypatch):
    monkeypatch.setattr("play.library.daily.date", Monday)
    real, path = track_of_the_day(Monday.today()), data_path("daily", "2027-01-04.gwlevel")
    save_level(edited := replace(real, laps=3), path)
    click(player.daily_card)
    qtbot.waitUntil(lambda: player.page is not None, timeout=SOLVER_TIMEOUT_MS)
    assert (player.page.match.level, load_level(path)) == (real, edited)
