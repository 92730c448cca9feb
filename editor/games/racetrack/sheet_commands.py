"""The commands that resize a track's sheet, or fit the sheet and the track to each other."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import Qt, QTimer

from editor.games.racetrack.page_outlines import PAPER_NAMES
from editor.games.racetrack.sheet_dialog import SheetDialog
from editor.tools.shapes.editor import ShapeEditor
from model.games.racetrack import sheet
from model.games.racetrack.level import RacetrackLevel, Road, track_shapes
from model.games.racetrack.page_sizes import Paper
from model.geometry.reshaping import Box
from play.ui.widgets import Answer, add_action, ask_question, open_dialog

_NARROW = 4  # squares; on a narrower road, four cars hardly find room
_NOTICEABLE = 0.02  # squares; a turn or a flip may change the overhang by a rounding


class SheetCommands:
    """Makes those commands for an editor. It also offers to fit a track that has left its sheet."""

    def __init__(self, editor: ShapeEditor[RacetrackLevel]) -> None:
        self._editor, self._document = editor, editor.document
        self.actions = [
            add_action(editor, "Resize Sheet…", self._ask_for_size, "racetrack-editor.resize"),
            add_action(editor, "Fit Sheet to Track", self._fit_sheet, "racetrack-editor.fit-sheet"),
            add_action(editor, "Fit Track to Sheet", self._fit_track, "racetrack-editor.fit-track"),
            *(
                add_action(editor, f"Shrink Track onto {name}", partial(self._shrink_onto, paper))
                for paper, name in PAPER_NAMES.items()
            ),
        ]
        editor.frame.reshaped.connect(self._offer_to_fit)

    def resize(self, new: Box, undo_text: str, merge_key: Hashable = None) -> None:
        """Put the level on another sheet, but ask first if that would cut the track."""
        if sheet.describe_loss(self._document.level, new):
            # Not at once: a click that ended the typing of the size has yet to reach the canvas.
            QTimer.singleShot(0, self._editor, partial(self._ask_before_cutting, new, undo_text))
        else:
            self._edit(undo_text, lambda old: sheet.with_sheet(old, new), merge_key)

    def _ask_before_cutting(self, new: Box, undo_text: str) -> None:
        self._editor.canvas.cancel_gesture()  # the question will take the button's release
        (width, height), widths = map(int, new.size), self._editor.frame.scales_widths
        question = (
            f"A sheet of {width} × {height} squares cuts off "
            f"{sheet.describe_loss(self._document.level, new)} of the track. "
            "The track can be moved onto it instead, and shrunk as far as it must be."
        )
        answer = ask_question(self._editor, question, yes="Fit the Track", no="Cut It Off")
        if answer == Answer.Yes:
            self._edit(
                undo_text,
                lambda old: sheet.fit_track_to_sheet(old, (width, height), widths, enlarge=False),
            )
        elif answer == Answer.No:
            self._edit(undo_text, lambda old: sheet.with_sheet(old, new))

    def _ask_for_size(self) -> None:
        self._editor.canvas.cancel_gesture()
        dialog = SheetDialog(self._editor, self._document.level)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self.resize(dialog.sheet(), "Resize sheet"))
        open_dialog(dialog)

    def _fit_sheet(self) -> None:
        self._edit("Fit sheet to track", sheet.fit_sheet_to_track)

    def _fit_track(self) -> None:
        widths = self._editor.frame.scales_widths
        self._edit(
            "Fit track to sheet",
            lambda old: sheet.fit_track_to_sheet(old, (old.width, old.height), widths),
        )

    def _shrink_onto(self, paper: Paper) -> None:
        name, widths = PAPER_NAMES[paper], self._editor.frame.scales_widths
        before = self._document.level
        if self._edit(
            f"Shrink onto {name}", lambda old: sheet.shrink_onto_page(old, paper, widths)
        ):
            level = self._document.level
            share = max(sheet.track_size(level)) / max(*sheet.track_size(before), 0.01)
            size = f"is now {share:.0%} of its size" if share < 0.995 else "needed no shrinking"
            if (narrowest := _narrowest_road(level)) < min(_narrowest_road(before), _NARROW):
                self._editor.banner.show_message(
                    f"The road is now only {narrowest:.1f} squares wide in places. To keep its "
                    "width, undo this, turn off Scale Widths and shrink the track again.",
                    until_next_edit=True,
                )
            self._editor.message_posted.emit(
                f"The track {size}. Its sheet of {level.width} × {level.height} squares prints on "
                f"one {name} page, with squares of {sheet.largest_square(level, paper):g} mm."
            )

    def _edit(
        self,
        undo_text: str,
        change: Callable[[RacetrackLevel], RacetrackLevel],
        merge_key: Hashable = None,
    ) -> bool:
        """Run a command, and bring the whole sheet into view. Return False if it was refused."""
        if done := self._editor.edit(undo_text, lambda: change(self._document.level), merge_key):
            self._editor.canvas.fit()
        return done

    def _offer_to_fit(self, before: RacetrackLevel) -> None:
        if sheet.overhang(self._document.level) > sheet.overhang(before) + _NOTICEABLE:
            self._editor.banner.show_message(
                "Part of the track now lies off the sheet, where it does not count.",
                {"Fit Sheet to Track": self._fit_sheet, "Fit Track to Sheet": self._fit_track},
                until_next_edit=True,
            )


def _narrowest_road(level: RacetrackLevel) -> float:
    """Return the least width of the track's roads; infinite if it has none."""
    roads = (shape for shape in track_shapes(level) if isinstance(shape, Road) and not shape.cut)
    return min((node.width for road in roads for node in road.nodes), default=math.inf)
