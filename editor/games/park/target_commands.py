"""The commands that give the selected targets a picture of the designer's own, or properties."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QImage

from editor.games.park.properties_dialog import CustomPropertiesDialog
from editor.tools.level_editor import LevelEditor
from model.core.errors import Refused
from model.files.import_registry import PICTURE_SUFFIXES
from model.games.park.edits import ParkEdits
from model.games.park.level import MAX_PICTURE_SIDE, ParkLevel, Target
from model.geometry.shape_edits import part_numbers
from play.graphics.image_export import encode_png, read_image
from play.ui.widgets import add_action, ask_open_paths, open_dialog, show_error


def picture_from_file(path: Path) -> bytes:
    """Return a picture as a PNG that a level can hold, scaled down if it must be."""
    image, most = read_image(path), QSize(MAX_PICTURE_SIDE, MAX_PICTURE_SIDE)
    if image.size().boundedTo(most) != image.size():
        size = image.size().scaled(most, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    # A copy of the pixels alone, without the file's comments and colour profile.
    bare = QImage(image.constBits(), image.width(), image.height(), image.format())
    return encode_png(bare)


class TargetCommands(QObject):
    """Makes the commands, and enables those that suit the selection."""

    def __init__(self, editor: LevelEditor[ParkLevel], edits: ParkEdits) -> None:
        super().__init__(editor)
        self._editor, self._document, self._edits = editor, editor.document, edits
        self.choose_picture = add_action(editor, "Own Picture…", self._choose_picture)
        self.choose_picture.setToolTip(
            f"It is kept in the level, at up to {MAX_PICTURE_SIDE} pixels a side"
        )
        remove = partial(self._set_field, "Remove picture", "picture", b"")
        self.remove_picture = add_action(editor, "Remove Picture", remove)
        self.edit_properties = add_action(editor, "Custom Properties…", self._edit_properties)
        self.actions = [self.choose_picture, self.remove_picture, self.edit_properties]
        self._document.selection_changed.connect(self._enable)
        self._enable()

    def _selected(self) -> list[Target]:
        numbers = part_numbers(self._document.selection, "target")
        return [self._document.level.targets[number] for number in numbers]

    def _enable(self) -> None:
        targets = self._selected()
        self.choose_picture.setEnabled(bool(targets))
        self.remove_picture.setEnabled(any(target.picture for target in targets))
        self.edit_properties.setEnabled(len(targets) == 1)

    def _set_field(self, undo_text: str, name: str, value: object) -> None:
        self._editor.edit_selection(undo_text, self._edits.with_field, name, value)

    def _choose_picture(self) -> None:
        if paths := ask_open_paths(
            self._editor, "Choose a picture", {"Pictures": PICTURE_SUFFIXES}
        ):
            try:
                self._set_field("Choose picture", "picture", picture_from_file(paths[0]))
            except Refused as error:
                show_error(self._editor, error)

    def _edit_properties(self) -> None:
        self._editor.canvas.cancel_gesture()
        dialog = CustomPropertiesDialog(self._editor, self._selected()[0])
        dialog.accepted.connect(
            lambda: self._set_field("Change properties", "properties", dialog.properties)
        )
        open_dialog(dialog)
