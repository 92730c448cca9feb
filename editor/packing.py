"""The window in which a pack is put together."""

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
    """It keeps what it holds while it is closed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setWindowTitle("A pack of levels")
        self._desk, self.cover = desk, packs.Cover()
        self._held: list[Level] = []  # an item's data is its number here
        self._tabs: dict[int, Workbench[Any]] = {}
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
        self._worker.done.connect(lambda then, result: then(result))
        self._worker.failed.connect(lambda _, why: self._tell(f"Nothing was written: {why}"))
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
        rows = range(self.list.count()) if self._held else ()
        numbers = (self.list.item(row).data(Qt.ItemDataRole.UserRole) for row in rows)
        return packs.Pack(self.cover, tuple(self._held[number] for number in numbers))

    def may_be_dropped(self) -> bool:
        self.form.flush()
        question = f"The pack {self.cover.title} has not been exported as it is now."
        safe = self.pack() == self._filed or not self.list.count()
        return safe or ask(self._desk, question, "Discard") == "Discard"

    def open_pack(self, path: Path) -> None:
        pack = packs.load_pack(path)
        if self.may_be_dropped():
            self.list.clear()
            self.cover, self._held, self._tabs, self._path = pack.cover, [], {}, path
            self.form.show_value(self.cover)
            self.add(pack.levels)
            self._filed = self.pack()
            self._tell("It is in the player's library too. A double click opens a copy of a level.")

    def add(self, these: Sequence[Level]) -> None:
        for level in these:
            item = QListWidgetItem(self.list)
            item.setData(Qt.ItemDataRole.UserRole, len(self._held))
            self._held.append(level)
            self._dress(item, level)
            self.list.setCurrentItem(item)

    def showEvent(self, event: QShowEvent) -> None:
        """A level that came from a tab follows it for as long as that is open."""
        self._desk.studio.flush()
        for item in map(self.list.item, range(self.list.count())):
            if bench := self._tabs.get(number := item.data(Qt.ItemDataRole.UserRole)):
                self._held[number] = bench.document.level
            self._dress(item, self._held[number])

    def _dress(self, item: QListWidgetItem, level: Level) -> None:
        about = f"{title_of(level.game)} · {presentation_of(level).describe(level)}"
        image, frame = thumbnail(level, _PICTURE * 2, look().theme), QRect(QPoint(), _PICTURE * 2)
        frame.moveCenter(image.rect().center())
        item.setIcon(QIcon(QPixmap.fromImage(image.copy(frame))))
        item.setText(f"{one_line(level.title)}\n{about}")

    def _add_tab(self, bench: Workbench[Any]) -> None:
        self._tabs[number := len(self._held)] = bench
        self.add([bench.document.level])

        def let_go() -> None:
            if self._tabs.get(number) is bench:
                self._held[number] = self._tabs.pop(number).document.level

        bench.shutting.connect(let_go)

    def _list_sources(self) -> None:
        def offer(menu: QMenu, level: Level) -> None:
            menu.addAction(as_caption(one_line(level.title)[:50]), lambda: self.add([level]))

        self.adding.clear()
        self._desk.studio.flush()
        self.adding.addAction("Files…", self._add_files)
        for bench in self._desk.benches:
            name = as_caption(one_line(bench.document.name)[:50])
            self.adding.addAction(name, partial(self._add_tab, bench))
        self.adding.addSeparator()
        menus = {game: self.adding.addMenu(title_of(game)) for game in GAMES}
        for level in map(levels.load_level, shipped_levels()):
            offer(menus[level.game], level)

    def _add_files(self) -> None:
        kinds: dict[str, Sequence[str]] = {"Levels": [levels.SUFFIX, packs.SUFFIX, ".png"]}
        for path in files_to_open(self, "Add levels", kinds):
            try:
                self.add(levels_in(path))
            except Refused as error:
                complain(self, error)

    def _set(self, name: str, value: Any) -> None:
        try:
            self.cover = with_option(self.cover, name, value)
        except Refused as error:
            self._tell(f"The {error}.")

    def _move(self, by: int) -> None:
        row = self.list.currentRow()
        if row >= 0 and 0 <= row + by < self.list.count():
            self.list.insertItem(row + by, self.list.takeItem(row))
            self.list.setCurrentRow(row + by)

    def _open_copy(self) -> None:
        if (row := self.list.currentRow()) >= 0:
            theirs = self.pack().levels[row] in self._filed.levels
            self._desk.add(self.pack().credited(row) if theirs else self.pack().levels[row])
            self.reject()

    def _tell(self, words: str) -> None:
        self.note.setText(words)
        for text in ("Export Pack…", "Export as Game…"):
            self.buttons[text].setEnabled(not self._worker.busy)
        self.buttons["Play in the Library"].setEnabled(self._path is not None)

    def _build(self, path: Path | None, write: Callable[[bytes, Path], object]) -> None:
        """Checking and writing are slow, and the pictures between them need this thread."""
        pack = self.pack()

        def checked(pars: list[int | None]) -> None:
            assert path
            pictures = list(map(pack_thumbnail, pack.levels))
            self._worker.run(
                written,
                lambda _: write(packs.encode_pack(pack.cover, pack.levels, pars, pictures), path),
            )
            self._tell("Writing…")

        def written(result: object) -> None:
            if path and packs.is_pack(path):
                self._path, self._filed = path, pack
            self._tell(f"Exported {path}")

        if path:
            self._worker.run(checked, lambda progress: packs.checked_pars(pack.levels, progress))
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
            path = file_to_write(
                self, "Export as a game", {kind: [".zip" * (kind == "Zip")]}, self.cover.title
            )
            self._build(path, export_game)

    def _play(self) -> None:
        if self._path:
            self.reject()
            library().open_path(self._path)
