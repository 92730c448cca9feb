"""The pack editor, in which levels are collected into a pack and exported."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol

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
    QWidget,
)

from editor.exchange.bundle import bundle_executable
from editor.exchange.standalone_game import NO_BUNDLE_MESSAGE, export_game
from editor.exchange.web_export import export_for_web, write_page
from editor.lab.pack_dialog import PackLabDialog
from editor.tools.level_editor import LevelEditor
from model.core.analysis import Analysis
from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.options import with_option
from model.core.registry import GAMES, describe_level, title_of
from model.files import levels, packs, web_page
from model.files.disk import write_atomically
from model.files.open import open_levels
from model.files.shipped import shipped_levels
from play.app.background import BackgroundWorker
from play.graphics.image_export import pack_thumbnail, thumbnail
from play.printing.dialog import PrintDialog
from play.ui.clickables import activate_on_enter
from play.ui.form import OptionsForm
from play.ui.theme import appearance
from play.ui.widgets import (
    Answer,
    add_action,
    ask_open_paths,
    ask_question,
    ask_save_path,
    confirm,
    escape_mnemonics,
    label,
    open_dialog,
    show_error,
    showing_errors,
)
from play.web.game_export import plays_on_web
from play.web.page import describe_left_out

_THUMBNAIL_SIZE = QSize(84, 58)
_INSTRUCTIONS = "Add levels of any games, and drag them into their order."


class OpenLevels(Protocol):
    """What the pack editor needs of the editor's tabs."""

    editors: list[LevelEditor[Any]]

    def add(self, level: Level) -> object:
        """Open a level in a new tab."""

    def commit_pending_input(self) -> None:
        """Apply what is still being typed to the current level."""


class PackEditor(QDialog):
    """A dialog with a pack's cover and its list of levels. It keeps both while it is closed."""

    def __init__(
        self, parent: QWidget, tabs: OpenLevels, play_pack: Callable[[Path], None]
    ) -> None:
        """`play_pack` opens an exported pack in the player."""
        super().__init__(parent)
        self._parent, self._play_pack = parent, play_pack
        self.setWindowTitle("A pack of levels")
        self._document_tabs, self.cover = tabs, packs.PackInfo()
        self._levels: list[Level] = []  # each list item's data is an index into this
        # For each level that came from a tab, its editor, by the same index.
        self._source_editors: dict[int, LevelEditor[Any]] = {}
        self._saved_pack: packs.Pack = self.pack()  # as last opened or exported
        self._path: Path | None = None
        self.form = OptionsForm()
        self.level_list = QListWidget()
        self.note = label(_INSTRUCTIONS, wrap=True)
        self.level_list.setAccessibleName("The pack's levels")
        self.level_list.setIconSize(_THUMBNAIL_SIZE)
        self.level_list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.level_list.itemActivated.connect(self._open_copy)
        activate_on_enter(self.level_list)
        self.form.show_value(self.cover)
        self.form.edited.connect(self._set_cover_option)
        self._worker = BackgroundWorker(self)
        self._worker.finished.connect(lambda next_step, result: next_step(result))
        self._worker.failed.connect(
            lambda _, reason: self._show_note(f"Nothing was written: {reason}")
        )
        side = QVBoxLayout()
        middle = QHBoxLayout()
        bottom = QHBoxLayout()
        layout = QVBoxLayout(self)
        self.buttons: dict[str, QPushButton] = {}
        for row, text, run in (
            (side, "&Add", None),
            (side, "Move &Up", lambda: self._move_selected(-1)),
            (side, "Move &Down", lambda: self._move_selected(1)),
            (side, "&Remove", lambda: self.level_list.takeItem(self.level_list.currentRow())),
            (side, "Open a &Copy", self._open_copy),
            (side, "Run the &Lab…", self._run_lab),
            (bottom, "&Export Pack…", self._export_pack),
            (bottom, "Export for the &Web…", self._export_for_web),
            (bottom, "Export as &Game…", self._export_game),
            (bottom, "&Play in the Library", self._play_in_library),
            (bottom, "Prin&t…", self._print),
            (bottom, "Close", self.reject),
        ):
            button = self.buttons[text.replace("&", "")] = QPushButton(text, autoDefault=False)
            row.addWidget(button)
            if run:
                button.clicked.connect(run)
        add_action(self, "Print", self._print, "program.print")
        self.add_menu = QMenu(self)
        self.add_menu.aboutToShow.connect(self._fill_add_menu)
        self.buttons["Add"].setMenu(self.add_menu)
        side.addStretch()
        bottom.insertStretch(5)
        middle.addWidget(self.level_list, 1)
        middle.addLayout(side)
        layout.addWidget(self.form)
        layout.addLayout(middle, 1)
        layout.addWidget(self.note)
        layout.addLayout(bottom)
        self._show_note(_INSTRUCTIONS)
        self.resize(680, 600)

    def pack(self) -> packs.Pack:
        """Return the pack as it stands, with its levels in the order of the list."""
        rows = range(self.level_list.count()) if self._levels else ()
        numbers = (self.level_list.item(row).data(Qt.ItemDataRole.UserRole) for row in rows)
        return packs.Pack(self.cover, tuple(self._levels[number] for number in numbers))

    def confirm_discard(self) -> bool:
        """Return whether the pack may be discarded, asking if it has unexported changes."""
        self.form.commit_typing()
        question = f"The pack {self.cover.title} has not been exported as it is now."
        safe = self.pack() == self._saved_pack or not self.level_list.count()
        return safe or confirm(self._parent, question, "Discard")

    def open_pack(self, path: Path) -> None:
        """Replace the pack by that of a file, unless the user chooses to keep the current one."""
        pack = packs.load_pack(path)
        if self.confirm_discard():
            self.level_list.clear()
            self.cover, self._levels, self._source_editors, self._path = pack.info, [], {}, path
            self.form.show_value(self.cover)
            self.add_levels(pack.levels)
            self._saved_pack = self.pack()
            self._show_note(
                "It is in the player's library too. A double click opens a copy of a level."
            )

    def add_levels(self, new_levels: Sequence[Level]) -> None:
        for level in new_levels:
            item = QListWidgetItem(self.level_list)
            item.setData(Qt.ItemDataRole.UserRole, len(self._levels))
            self._levels.append(level)
            self._update_item(item, level)
            self.level_list.setCurrentItem(item)
        if not self._worker.is_busy:
            self._show_note(_INSTRUCTIONS)  # any earlier note was about other levels

    def showEvent(self, event: QShowEvent) -> None:
        """Update the levels that came from tabs, which follow their tabs while those are open."""
        self._document_tabs.commit_pending_input()
        for item in map(self.level_list.item, range(self.level_list.count())):
            if level_editor := self._source_editors.get(
                number := item.data(Qt.ItemDataRole.UserRole)
            ):
                self._levels[number] = level_editor.document.level
            self._update_item(item, self._levels[number])

    def _update_item(self, item: QListWidgetItem, level: Level) -> None:
        description = f"{title_of(level.game)} · {describe_level(level)}"
        image = thumbnail(level, _THUMBNAIL_SIZE * 2, appearance().theme)
        frame = QRect(QPoint(), _THUMBNAIL_SIZE * 2)
        frame.moveCenter(image.rect().center())
        item.setIcon(QIcon(QPixmap.fromImage(image.copy(frame))))
        item.setText(f"{one_line(level.title)}\n{description}")

    def _add_from_tab(self, level_editor: LevelEditor[Any]) -> None:
        self._source_editors[number := len(self._levels)] = level_editor
        self.add_levels([level_editor.document.level])

        def stop_following() -> None:
            if self._source_editors.get(number) is level_editor:
                self._levels[number] = self._source_editors.pop(number).document.level

        level_editor.about_to_close.connect(stop_following)

    def _add_all_tabs(self) -> None:
        for level_editor in self._document_tabs.editors:
            self._add_from_tab(level_editor)

    def _fill_add_menu(self) -> None:
        def offer(menu: QMenu, level: Level) -> None:
            menu.addAction(
                escape_mnemonics(one_line(level.title)[:50]), lambda: self.add_levels([level])
            )

        self.add_menu.clear()
        self._document_tabs.commit_pending_input()
        self.add_menu.addAction("Files…", self._add_files)
        if len(self._document_tabs.editors) > 1:
            self.add_menu.addAction("All Open Levels", self._add_all_tabs)
        for level_editor in self._document_tabs.editors:
            name = escape_mnemonics(one_line(level_editor.document.name)[:50])
            self.add_menu.addAction(name, partial(self._add_from_tab, level_editor))
        self.add_menu.addSeparator()
        menus = {game: self.add_menu.addMenu(title_of(game)) for game in GAMES}
        for level in map(levels.load_level, shipped_levels()):
            offer(menus[level.game], level)

    def _add_files(self) -> None:
        file_types: dict[str, Sequence[str]] = {"Levels": [levels.SUFFIX, *packs.SUFFIXES, ".png"]}
        for path in ask_open_paths(self, "Add levels", file_types):
            with showing_errors(self):
                self.add_levels(open_levels(path))

    def _set_cover_option(self, name: str, value: Any) -> None:
        try:
            self.cover = with_option(self.cover, name, value)
        except Refused as error:
            self._show_note(f"The {error}.")

    def _move_selected(self, step: int) -> None:
        row = self.level_list.currentRow()
        if row >= 0 and 0 <= row + step < self.level_list.count():
            self.level_list.insertItem(row + step, self.level_list.takeItem(row))
            self.level_list.setCurrentRow(row + step)

    def _open_copy(self) -> None:
        """Open the selected level in a tab. A level of the saved pack carries the pack's credit."""
        if (row := self.level_list.currentRow()) >= 0:
            is_from_saved_pack = self.pack().levels[row] in self._saved_pack.levels
            self._document_tabs.add(
                self.pack().level_with_credit(row)
                if is_from_saved_pack
                else self.pack().levels[row]
            )
            self.reject()

    def _show_note(self, message: str) -> None:
        """Show a message under the list, and enable the buttons that can be used now."""
        self.note.setText(message)
        for text in ("Export Pack…", "Export for the Web…", "Export as Game…"):
            self.buttons[text].setEnabled(not self._worker.is_busy)
        self.buttons["Play in the Library"].setEnabled(
            bool(self._path) and not self._worker.is_busy
        )

    def _build_and_write(
        self,
        path: Path | None,
        write: Callable[[bytes, Path], object],
        afterwards: Callable[[], None] = lambda: None,
    ) -> None:
        """Check the levels, draw their thumbnails, and pass the encoded pack to `write`.

        Checking and writing are slow, and run in the background. The thumbnails in between must be
        drawn on the window's thread. Without a path it does nothing.
        """
        pack = self.pack()

        def on_checked(analyses: list[Analysis]) -> None:
            assert path
            pars, thumbnails = packs.pars_of(analyses), list(map(pack_thumbnail, pack.levels))
            self._worker.run(
                on_written,
                lambda _: write(packs.encode_pack(pack.info, pack.levels, pars, thumbnails), path),
            )
            self._show_note("Writing…")

        def on_written(result: object) -> None:
            if path and path.suffix.lower() == packs.SUFFIX:
                self._path, self._saved_pack = path, pack
            self._show_note(f"Exported {path}")
            afterwards()

        if path:
            self._worker.run(
                on_checked, lambda progress: packs.validate_and_analyse(pack.levels, progress)
            )
            self._show_note("Checking each level…")

    def _export_pack(self) -> None:
        self.form.commit_typing()
        path = ask_save_path(self, "Export the pack", {"Packs": [packs.SUFFIX]}, self.cover.title)
        self._build_and_write(path, _write_pack)

    def _export_for_web(self) -> None:
        self.form.commit_typing()
        pack = self.pack()
        if path := export_for_web(self, pack, self.cover.title):
            if not self._path or web_page.has_page_suffix(self._path):  # it carries the pack
                self._path, self._saved_pack = path, pack
            self._show_note(f"Exported {path}. {describe_left_out(pack.levels)}".strip())

    def _offer_page_for_game(self) -> None:
        """Without a bundle there can be no standalone game, but a page serves the same end."""
        pack_levels = self.pack().levels
        if not any(map(plays_on_web, pack_levels)):
            show_error(self, f"It cannot be exported here: {NO_BUNDLE_MESSAGE}.")
            return
        question = (
            "This Gridwright runs from source, and cannot make a standalone program. It can "
            "export one web page, which plays in any browser with nothing to install. "
        )
        if confirm(self, (question + describe_left_out(pack_levels)).strip(), "Export for the Web"):
            self._export_for_web()

    def _export_game(self) -> None:
        self.form.commit_typing()
        if bundle_executable() is None:
            self._offer_page_for_game()
            return
        question = "A game needs no Python, and runs on this kind of system."
        answer = ask_question(self, question, yes="Zip", no="Folder")
        if answer != Answer.Cancel:
            kind, suffix = ("Zip", ".zip") if answer == Answer.Yes else ("Folder", "")
            path = ask_save_path(self, "Export as a game", {kind: [suffix]}, self.cover.title)
            self._build_and_write(path, export_game)

    def _print(self) -> None:
        self.form.commit_typing()
        if pack_levels := self.pack().levels:
            open_dialog(PrintDialog(self, *pack_levels, title=self.cover.title))
        else:
            self._show_note("There is nothing to print yet. Add some levels.")

    def _run_lab(self) -> None:
        self.form.commit_typing()
        if pack_levels := self.pack().levels:
            open_dialog(PackLabDialog(self, self.cover.title, pack_levels))
        else:
            self._show_note("There is nothing to play yet. Add some levels.")

    def _play_in_library(self) -> None:
        """The library reads the pack's file, so any changes are exported to it first."""
        self.form.commit_typing()
        if not (path := self._path):
            return

        def play() -> None:
            self.reject()
            self._play_pack(path)

        question = (
            f"The pack has changed. Export it to {path.name} again? "
            "Results on a level that has changed no longer count in its championship."
        )
        if self.pack() == self._saved_pack:
            play()
        elif not confirm(self, question, "Export and Play"):
            return
        elif not web_page.has_page_suffix(path):
            self._build_and_write(path, _write_pack, play)
        elif write_page(self, self.pack(), path):
            self._saved_pack = self.pack()
            play()


def _write_pack(data: bytes, path: Path) -> None:
    write_atomically(path, data)
