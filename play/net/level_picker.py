"""The dialog in which a host chooses the evening's next level, or a whole pack."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QPushButton, QVBoxLayout, QWidget

from model.core.errors import Refused, as_sentence, one_line
from model.core.level import Level
from model.core.registry import title_of
from model.files import levels, matches, packs
from model.files.open import open_level
from model.files.shipped import shipped_levels
from model.net.hostable import can_host
from model.net.room import Room
from play.app.application import data_folder
from play.net.host import Host
from play.net.level_list import LevelList
from play.ui.icons import icon
from play.ui.widgets import ask_open_paths, label, open_dialog, show_error, showing_errors


@dataclass(frozen=True)
class _Group:
    """The levels that can be hosted of one game, or of one pack."""

    title: str
    levels: list[Level]
    pack: Path | None = None


class LevelPicker(QDialog):
    """Lists the shipped levels and the installed packs. A click chooses. It opens itself."""

    def __init__(self, parent: QWidget, host: Host) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Choose what to play next")
        self._host, self._groups = host, list[_Group]()
        self.group_list = QListWidget()
        self.group_list.setAccessibleName("Games and packs")
        self.group_list.setFixedWidth(12 * self.fontMetrics().height())
        self.group_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.group_list.setSpacing(3)
        self.level_list = LevelList()
        self.pack_button = QPushButton(icon("pack"), "Play the Whole Pack")
        file_button, cancel_button = (
            QPushButton(icon("open"), "Open a File…"),
            QPushButton("Cancel"),
        )
        layout, lists, buttons = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        lists.addWidget(self.group_list)
        lists.addWidget(self.level_list, 1)
        buttons.addWidget(file_button)
        buttons.addWidget(label("Click a level to play it next.", faint=True), 1)
        buttons.addWidget(self.pack_button)
        buttons.addWidget(cancel_button)
        layout.addLayout(lists)
        layout.addLayout(buttons)
        for button in (file_button, self.pack_button, cancel_button):
            button.setAutoDefault(False)
        self.group_list.currentRowChanged.connect(self._show_group)
        self.level_list.level_chosen.connect(self._choose_level)
        self.pack_button.clicked.connect(self._choose_pack)
        file_button.clicked.connect(self._ask_for_file)
        cancel_button.clicked.connect(self.reject)
        for group in (*_shipped_groups(), *_installed_packs()):
            self._add_group(group)
        titles, present = [each.title for each in self._groups], title_of(host.room.level.game)
        self.group_list.setCurrentRow(titles.index(present) if present in titles else 0)
        self.resize(QSize(1010, 640))
        open_dialog(self)

    def open_path(self, path: Path) -> None:
        """Choose the level in a file, or list the levels of a pack."""
        with showing_errors(self):
            if packs.is_pack(path):
                self._add_group(_pack_group(path))
                self.group_list.setCurrentRow(len(self._groups) - 1)
            else:
                self._choose_level(open_level(path))

    def _add_group(self, group: _Group) -> None:
        self._groups.append(group)
        self.group_list.addItem(group.title)
        if group.pack:
            self.group_list.item(len(self._groups) - 1).setIcon(icon("pack"))

    def _show_group(self, row: int) -> None:
        self.level_list.show_levels(self._groups[row].levels)
        self.pack_button.setVisible(self._groups[row].pack is not None)

    def _choose_level(self, level: Level) -> None:
        self._choose(lambda room: room.choose_level(level))

    def _choose_pack(self) -> None:
        if path := self._groups[self.group_list.currentRow()].pack:
            self._choose(lambda room: room.choose_pack(path))

    def _choose(self, change: Callable[[Room], None]) -> None:
        try:
            self._host.change_room(change)
        except Refused as error:
            show_error(self, as_sentence(f"that cannot be played next: {error}"))
        else:
            self.accept()

    def _ask_for_file(self) -> None:
        suffixes = [levels.SUFFIX, *packs.SUFFIXES, matches.SUFFIX, ".png"]
        for path in ask_open_paths(self, "Open", {"Levels and packs": suffixes})[:1]:
            self.open_path(path)


def _shipped_groups() -> list[_Group]:
    by_game: dict[str, list[Level]] = {}
    for path in shipped_levels():
        with suppress(Refused):
            if can_host(level := open_level(path)):
                by_game.setdefault(level.game, []).append(level)
    return [_Group(title_of(game), found) for game, found in by_game.items()]


def _installed_packs() -> list[_Group]:
    groups = []
    for path in data_folder().glob(f"packs/*{packs.SUFFIX}"):
        with suppress(Refused):  # it is damaged, or all for one
            groups.append(_pack_group(path))
    return sorted(groups, key=lambda group: group.title.casefold())


def _pack_group(path: Path) -> _Group:
    pack = packs.load_pack(path)
    found = [pack.level_with_credit(n) for n, v in enumerate(pack.levels) if can_host(v)]
    if not found:
        raise Refused("None of that pack's levels can be played over a network.")
    return _Group(one_line(pack.info.title), found, path)
