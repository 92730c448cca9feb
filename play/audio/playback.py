"""Playing sounds. When muted, or on a machine without sound, nothing happens."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from play.app.application import bool_setting, settings

if TYPE_CHECKING:
    from play.audio.synthesis import Sound


def is_muted() -> bool:
    return bool_setting("look/muted", False)


def set_muted(muted: bool) -> None:
    settings().setValue("look/muted", muted)


def play_sound(sound: "Sound", higher: int = 0) -> None:
    """Play a sound, raised by `higher` semitones, unless muted or without a screen."""
    if QGuiApplication.platformName() != "offscreen" and not is_muted():
        from play.audio.speaker import speaker  # it needs numpy, which would slow the launch

        speaker().play(sound, higher)
