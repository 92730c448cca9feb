"""The library's card for the Track of the Day."""

from datetime import date
from functools import partial

from model.core.level import Level
from model.core.progress import Progress
from model.files import levels
from play.app.application import data_path
from play.app.recent_files import add_recent_file
from play.library.launcher import LauncherWindow
from play.library.resumable_cards import Resumable
from play.ui.waiting import wait_for
from play.ui.widgets import showing_errors


def daily_card(window: LauncherWindow) -> Resumable:
    caption = "New each day, the same for all"
    return Resumable("Track of the Day", caption, "racetrack", partial(_play_today, window))


def _play_today(window: LauncherWindow) -> None:
    """Draw today's track, keep it among the player's own levels, and race on it."""

    def draw(progress: Progress) -> Level:
        from model.design.daily import track_of_the_day  # imported late, for a quick launch

        return track_of_the_day(today, progress)

    today = date.today()
    with showing_errors(window):
        if level := wait_for(window, "Drawing today's track…", draw):
            path = data_path("daily", f"{today}{levels.SUFFIX}")
            if not path.exists():  # one that is there may have been edited
                levels.save_level(level, path)
            add_recent_file(path)
            window.play_level(level)
