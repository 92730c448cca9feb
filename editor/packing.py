"""The pack editor, in which levels are collected into a pack and exported."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QVBoxLayout,
)

from editor.bundles import NO_BUNDLE, export_game, own_program
from editor.desk import Desk
from editor.neighbours import library
from editor.workbench import Workbench
from model.errors import Refused, one_line
from model.files import levels, packs
from model.files.carriers import levels_in
from model.files.disk import write_atomically
from model.games import GAMES, title_of
from model.level import Level
from model.library import shipped_levels
from model.options import with_option
from play.background import Background
from play.form import Form
from play.games import presentation_of
from play.look import look
from play.pictures import pack_thumbnail, thumbnail
from play.widgets import as_caption, ask, complain, file_to_write, files_to_open, label

_PICTURE = QSize(84, 58)
_HOW = "Add levels of any games, and drag them into their order."


class PackWindow(QDialog):
    """A dialog with a pack's cover and its list of levels. It keeps both while it is closed."""

    def __init__(self, tabs: Desk) -> None:
        super().__init__(tabs)
        self.setWindowTitle("A pack of levels")
        self._desk, self.cover = tabs, packs.Cover()
        self._held: list[Level] = []  # each list item's data is an index into this
        self._tabs: dict[int, Workbench[Any]] = {}  # by that index, for levels from tabs
        self._filed: packs.Pack = self.pack()  # as last opened or exported
        self._path: Path | None = None
        self.form, self.list, self.note = Form(), QListWidget(), label(_HOW, wrap=True)
        self.list.setAccessibleName("The pack's levels")
        self.list.setIconSize(_PICTURE)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.itemActivated.connect(self._open_copy)
        self.form.show_value(self.cover)
        self.form.edited.connect(self._set)
        self._worker = Background(self)
        self._worker.done.connect(lambda next_step, result: next_step(result))
        self._worker.failed.connect(lambda _, reason: self._tell(f"Nothing was written: {reason}"))
        side, middle, bottom, layout = (
            QVBoxLayout(),
            QHBoxLayout(),
            QHBoxLayout(),
            QVBoxLayout(self),
        )
        self.buttons: dict[str, QPushButton] = {}
        for row, text, run in (
            (side, "&Add", None),
            (side, "Move &Up", lambda: self._move(-1)),
            (side, "Move &Down", lambda: self._move(1)),
            (side, "&Remove", lambda: self.list.takeItem(self.list.currentRow())),
            (side, "Open a &Copy", self._open_copy),
            (bottom, "&Export Pack…", self._export),
            (bottom, "Export as &Game…", self._export_game),
            (bottom, "&Play in the Library", self._play),
            (bottom, "Close", self.reject),
        ):
            button = self.buttons[text.replace("&", "")] = QPushButton(text, autoDefault=False)
            row.addWidget(button)
            if run:
                button.clicked.connect(run)
        self.adding = QMenu(self)
        self.adding.aboutToShow.connect(self._list_sources)
        self.buttons["Add"].setMenu(self.adding)
        side.addStretch()
        bottom.insertStretch(3)
        middle.addWidget(self.list, 1)
        middle.addLayout(side)
        layout.addWidget(self.form)
        layout.addLayout(middle, 1)
        layout.addWidget(self.note)
        layout.addLayout(bottom)
        self._tell(_HOW)
        self.resize(680, 600)

    def pack(self) -> packs.Pack:
        """Return the pack as it stands, with its levels in the order of the list."""
        rows = range(self.list.count()) if self._held else ()
        numbers = (self.list.item(row).data(Qt.ItemDataRole.UserRole) for row in rows)
        return packs.Pack(self.cover, tuple(self._held[number] for number in numbers))

    def may_be_dropped(self) -> bool:
        """Return whether the pack may be discarded, asking if it has unexported changes."""
        self.form.flush()
        question = f"The pack {self.cover.title} has not been exported as it is now."
        safe = self.pack() == self._filed or not self.list.count()
        return safe or ask(self._desk, question, "Discard") == "Discard"

    def open_pack(self, path: Path) -> None:
        """Replace the pack by that of a file, unless the user chooses to keep the current one."""
        pack = packs.load_pack(path)
        if self.may_be_dropped():
            self.list.clear()
            self.cover, self._held, self._tabs, self._path = pack.cover, [], {}, path
            self.form.show_value(self.cover)
            self.add(pack.levels)
            self._filed = self.pack()
            self._tell("It is in the player's library too. A double click opens a copy of a level.")

    def add(self, new_levels: Sequence[Level]) -> None:
        for level in new_levels:
            item = QListWidgetItem(self.list)
            item.setData(Qt.ItemDataRole.UserRole, len(self._held))
            self._held.append(level)
            self._dress(item, level)
            self.list.setCurrentItem(item)

    def showEvent(self, event: QShowEvent) -> None:
        """Update the levels that came from tabs, which follow their tabs while those are open."""
        self._desk.studio.flush()
        for item in map(self.list.item, range(self.list.count())):
            if level_editor := self._tabs.get(number := item.data(Qt.ItemDataRole.UserRole)):
                self._held[number] = level_editor.document.level
            self._dress(item, self._held[number])

    def _dress(self, item: QListWidgetItem, level: Level) -> None:
        description = f"{title_of(level.game)} · {presentation_of(level).describe(level)}"
        image, frame = thumbnail(level, _PICTURE * 2, look().theme), QRect(QPoint(), _PICTURE * 2)
        frame.moveCenter(image.rect().center())
        item.setIcon(QIcon(QPixmap.fromImage(image.copy(frame))))
        item.setText(f"{one_line(level.title)}\n{description}")

    def _add_tab(self, level_editor: Workbench[Any]) -> None:
        self._tabs[number := len(self._held)] = level_editor
        self.add([level_editor.document.level])

        def stop_following() -> None:
            if self._tabs.get(number) is level_editor:
                self._held[number] = self._tabs.pop(number).document.level

        level_editor.shutting.connect(stop_following)

    def _list_sources(self) -> None:
        def offer(menu: QMenu, level: Level) -> None:
            menu.addAction(as_caption(one_line(level.title)[:50]), lambda: self.add([level]))

        self.adding.clear()
        self._desk.studio.flush()
        self.adding.addAction("Files…", self._add_files)
        for level_editor in self._desk.benches:
            name = as_caption(one_line(level_editor.document.name)[:50])
            self.adding.addAction(name, partial(self._add_tab, level_editor))
        self.adding.addSeparator()
        menus = {game: self.adding.addMenu(title_of(game)) for game in GAMES}
        for level in map(levels.load_level, shipped_levels()):
            offer(menus[level.game], level)

    def _add_files(self) -> None:
        file_types: dict[str, Sequence[str]] = {"Levels": [levels.SUFFIX, packs.SUFFIX, ".png"]}
        for path in files_to_open(self, "Add levels", file_types):
            try:
                self.add(levels_in(path))
            except Refused as error:
                complain(self, error)

    def _set(self, name: str, value: Any) -> None:
        try:
            self.cover = with_option(self.cover, name, value)
        except Refused as error:
            self._tell(f"The {error}.")

    def _move(self, step: int) -> None:
        row = self.list.currentRow()
        if row >= 0 and 0 <= row + step < self.list.count():
            self.list.insertItem(row + step, self.list.takeItem(row))
            self.list.setCurrentRow(row + step)

    def _open_copy(self) -> None:
        """Open the selected level in a tab. A level of the saved pack carries the pack's credit."""
        if (row := self.list.currentRow()) >= 0:
            is_from_saved_pack = self.pack().levels[row] in self._filed.levels
            self._desk.add(
                self.pack().credited(row) if is_from_saved_pack else self.pack().levels[row]
            )
            self.reject()

    def _tell(self, message: str) -> None:
        """Show a message under the list, and enable the buttons that can be used now."""
        self.note.setText(message)
        for text in ("Export Pack…", "Export as Game…"):
            self.buttons[text].setEnabled(not self._worker.busy)
        self.buttons["Play in the Library"].setEnabled(self._path is not None)

    def _build(self, path: Path | None, write: Callable[[bytes, Path], object]) -> None:
        """Check the levels, draw their thumbnails, and pass the encoded pack to `write`.

        Checking and writing are slow, and run in the background. The thumbnails in between must be
        drawn on the window's thread. Without a path it does nothing.
        """
        pack = self.pack()

        def on_checked(pars: list[int | None]) -> None:
            assert path
            thumbnails = list(map(pack_thumbnail, pack.levels))
            self._worker.run(
                on_written,
                lambda _: write(packs.encode_pack(pack.cover, pack.levels, pars, thumbnails), path),
            )
            self._tell("Writing…")

        def on_written(result: object) -> None:
            if path and packs.is_pack(path):
                self._path, self._filed = path, pack
            self._tell(f"Exported {path}")

        if path:
            self._worker.run(on_checked, lambda progress: packs.checked_pars(pack.levels, progress))
            self._tell("Checking each level…")

    def _export(self) -> None:
        self.form.flush()
        path = file_to_write(self, "Export the pack", {"Packs": [packs.SUFFIX]}, self.cover.title)
        self._build(path, lambda data, path: write_atomically(path, data))

    def _export_game(self) -> None:
        self.form.flush()
        if own_program() is None:
            complain(self, f"It cannot be exported here: {NO_BUNDLE}.")
            return
        kind = ask(
            self, "A game needs no Python, and runs on this kind of system.", "Zip", "Folder"
        )
        if kind != "Cancel":
            suffix = ".zip" if kind == "Zip" else ""
            path = file_to_write(self, "Export as a game", {kind: [suffix]}, self.cover.title)
            self._build(path, export_game)

    def _play(self) -> None:
        if self._path:
            self.reject()
            library().open_path(self._path)
