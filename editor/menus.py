"""The editor's commands, and the menus and the tool bar that show them."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from editor.desk import Desk
from editor.filing import Filing
from editor.finder import Finder
from editor.neighbours import library
from editor.recent import recent_files
from editor.workbench import Workbench
from model.files import foreign, levels, matches, packs
from model.games import GAMES, game_named, title_of
from model.net.invitation import is_invitation
from play import friends
from play.app import flag, settings
from play.canvas import ZOOM_STEP
from play.help import show_help
from play.sharing import copy_line
from play.widgets import Keys, add_look_commands, as_caption, command, files_to_open, open_dialog

_KEY = QKeySequence.StandardKey
OnBench = Callable[[Workbench[Any]], object]


class Menus:
    def __init__(
        self,
        desk: Desk,
        filing: Filing,
        open_path: Callable[[Path], None],
        play: Callable[[bool], None],
        pack: Callable[[], None],
    ) -> None:
        self._desk, self._filing, self._open_path = desk, filing, open_path
        self._pack = command(desk, "Make a Pac&k…", pack, "Ctrl+Shift+K", "pack")
        self._need_a_level: list[QAction] = []
        bar = desk.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._tools, self._level = bar.addMenu("&Tools"), bar.addMenu("&Level")
        self._play = self._on_level("&Play", lambda _: play(False), "F5", "play")
        self._play_here = self._on_level("Play from the &Cursor", lambda _: play(True), "Shift+F5")
        self._lab = self._on_level("&Lab", lambda _: desk.studio.run_lab(), "F6", "lab")
        self._lab.setToolTip("Let bots play it many times, and see what they find (F6)")
        self._trace = self._on_level(
            "A Picture to &Trace…", filing.trace, "Ctrl+Shift+T", "picture"
        )
        self._hosting = self._on_level("&Host It for Friends…", self._host, "Ctrl+H", "network")
        self._friends = [
            self._hosting,
            command(desk, "&Join a Match…", lambda: friends.join(desk), "Ctrl+Shift+J"),
        ]
        self._help(bar.addMenu("&Help"))

        main = desk.studio.main_bar
        trials = [self._play, self._lab]
        for group in (self._filers, [self._undo, self._redo], self._viewers, trials):
            main.addActions(group)
            main.addSeparator()
        for button in map(main.widgetForAction, trials):
            if isinstance(button, QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        desk.turned.connect(lambda: self._turn())
        desk.changed.connect(lambda: self._update())

    def _on_level(
        self, text: str, run: OnBench, keys: Keys | Sequence[Keys] = (), picture: str = ""
    ) -> QAction:
        desk = self._desk
        action = command(desk, text, lambda: desk.bench and run(desk.bench), keys, picture)
        self._need_a_level.append(action)
        return action

    def _file(self, menu: QMenu) -> None:
        desk, filing = self._desk, self._filing
        new = [
            command(desk, f"New {title_of(game)}", partial(self._new, game), (), "new")
            for game in GAMES
        ]
        new[0].setShortcut(_KEY.New)
        opener = command(desk, "&Open…", partial(self._pick, "Open", True), _KEY.Open, "open")
        importer = command(
            desk, "&Import…", partial(self._pick, "Import", False), "Ctrl+I", "import"
        )
        save = self._on_level("&Save", filing.save, _KEY.Save, "save")
        self.beginnings, self._filers = [*new, opener, importer, self._pack], [new[0], opener, save]
        menu.addActions([*new, opener])
        self._recent = menu.addMenu("Open &Recent")
        menu.aboutToShow.connect(lambda: self._list_recent())
        _add_groups(
            menu,
            [save, self._on_level("Save &As…", filing.save_as, "Ctrl+Shift+S")],
            [importer, self._on_level("&Export…", filing.export, "Ctrl+E"), self._pack],
            [
                self._on_level("&Print…", self._print, _KEY.Print),
                command(desk, "The Player's &Library", library, "Ctrl+Shift+L", "play"),
            ],
            [
                self._on_level("&Close", lambda bench: filing.close([bench]), "Ctrl+W"),
                command(desk, "&Quit", lambda: desk.window().close(), "Ctrl+Q"),
            ],
        )

    def _edit(self, menu: QMenu) -> None:
        on = self._on_level
        self._undo = on("&Undo", Workbench.undo, "Ctrl+Z", "undo")
        self._redo = on("&Redo", Workbench.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), "redo")
        self._need_a_selection = [
            on("Cu&t", Workbench.cut, _KEY.Cut),
            on("&Copy", Workbench.copy, _KEY.Copy),
            on("Dupl&icate", Workbench.duplicate, ("Ctrl+D", "Ctrl+J")),
        ]
        cut, copy, duplicate = self._need_a_selection
        _add_groups(
            menu,
            [self._undo, self._redo],
            [cut, copy, command(self._desk, "&Paste", self._paste, _KEY.Paste), duplicate],
            [on("Copy the Level as Te&xt", self._share, "Ctrl+Shift+C")],
            [
                on("&Delete", Workbench.delete, ("Del", "Backspace")),
                on("Select &All", Workbench.select_all, _KEY.SelectAll),
            ],
        )

    def _view(self, menu: QMenu) -> None:
        desk, on = self._desk, self._on_level
        fit = on("&Fit", lambda bench: bench.canvas.fit(), "Ctrl+/", "fit")
        self._grid, self._snap = (
            command(desk, text, self._apply_view, keys, name, checked=flag(f"editor/{name}", True))
            for text, keys, name in (("&Grid", "Ctrl+G", "grid"), ("&Snap", "Ctrl+Shift+G", "snap"))
        )
        self._viewers = [fit, self._grid, self._snap]
        _add_groups(
            menu,
            [
                on("Zoom &In", lambda b: b.canvas.zoom_by(ZOOM_STEP), ("Ctrl++", "Ctrl+=")),
                on("Zoom &Out", lambda b: b.canvas.zoom_by(1 / ZOOM_STEP), "Ctrl+-"),
                *self._viewers,
            ],
            [
                command(desk, "&Next Tab", partial(desk.turn_by, 1), ("Ctrl+Tab", "Ctrl+PgDown")),
                command(desk, "Pre&vious Tab", partial(desk.turn_by, -1), "Ctrl+PgUp"),
            ],
        )
        menu.addSeparator()
        panels = menu.addMenu("&Panels")
        reset = on("Reset Layout", lambda _: desk.studio.reset_layout())
        _add_groups(
            panels, [dock.toggleViewAction() for dock in desk.studio.docks.values()], [reset]
        )
        self._need_a_level.append(panels.menuAction())
        add_look_commands(menu)

    def _help(self, menu: QMenu) -> None:
        desk = self._desk

        def how_to_play() -> None:
            show_help(desk, desk.bench.document.level.game if desk.bench else next(iter(GAMES)))

        menu.addActions(
            [
                command(desk, "&Find a Command…", lambda: self._find(), "Ctrl+Shift+P"),
                command(desk, "&How to Play", how_to_play, "F1", "help"),
            ]
        )

    def _print(self, bench: Workbench[Any]) -> None:
        self._desk.studio.flush()
        from play.paper.dialog import PrintDialog  # the first window need not wait for it

        open_dialog(PrintDialog(self._desk, bench.document.level))

    def _host(self, bench: Workbench[Any]) -> None:
        self._desk.studio.flush()
        friends.host(self._desk, bench.document.level)

    def _share(self, bench: Workbench[Any]) -> None:
        self._desk.studio.flush()
        self._desk.say(copy_line(bench.document.level))

    def _paste(self) -> None:
        """Part of a level goes into this one; a line of text opens as a level of its own."""
        text = QGuiApplication.clipboard().text()
        if (bench := self._desk.bench) and not text:
            bench.paste()
        elif is_invitation(text):
            friends.join(self._desk)
        else:
            self._filing.paste_level()

    def _find(self) -> None:
        self._list_recent()
        Finder(self._desk, self._desk.menuBar()).show()

    def _new(self, game: str) -> None:
        taken = {bench.document.name for bench in self._desk.benches}
        titles = ("Untitled" if n == 1 else f"Untitled {n}" for n in count(1))
        self._desk.add(game_named(game).level_type(title=next(t for t in titles if t not in taken)))

    def _pick(self, title: str, ours_too: bool) -> None:
        kinds: dict[str, Sequence[str]] = {each.name: each.suffixes for each in foreign.importers()}
        if ours_too:
            kinds = {
                "Gridwright's own": [levels.SUFFIX, packs.SUFFIX, matches.SUFFIX, ".png"],
                **kinds,
            }
        kinds = {"All that can be read": [end for ends in kinds.values() for end in ends], **kinds}
        for path in files_to_open(self._desk, title, kinds):
            self._open_path(path)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            entry = self._recent.addAction(as_caption(path.name))
            entry.triggered.connect(lambda _=False, path=path: self._open_path(path))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _apply_view(self) -> None:
        settings().setValue("editor/grid", self._grid.isChecked())
        settings().setValue("editor/snap", self._snap.isChecked())
        self._dress(self._desk.bench)

    def _dress(self, bench: Workbench[Any] | None) -> None:
        if bench:
            bench.scene.show_grid(self._grid.isChecked())
            self._snap.setEnabled(bench.snaps)
            bench.canvas.snapping = self._snap.isChecked()

    def _turn(self) -> None:
        bench = self._desk.bench
        self._dress(bench)
        for menu in (self._tools, self._level):
            menu.clear()
        self._tools.setEnabled(bench is not None)
        _add_groups(
            self._level,
            [self._play, self._play_here, self._lab],
            self._friends,
            [self._trace, *bench.commands] if bench else [],
        )
        if bench:
            _add_groups(
                self._tools, [*bench.tools.values()], [a for a in bench.tool_options if a.text()]
            )

    def _update(self) -> None:
        bench = self._desk.bench
        for action in self._need_a_level:
            action.setEnabled(bench is not None)
        if bench:
            self._trace.setEnabled(bench.traces)
            self._hosting.setVisible(friends.can_host(bench.document.level))
            history = bench.document.history
            self._undo.setText(f"&Undo {history.undoText()}".strip())
            self._redo.setText(f"&Redo {history.redoText()}".strip())
            self._undo.setEnabled(history.canUndo() or bench.canvas.gesture is not None)
            self._redo.setEnabled(history.canRedo())
            for action in self._need_a_selection:
                action.setEnabled(bool(bench.document.selection))


def _add_groups(menu: QMenu, *groups: Sequence[QAction]) -> None:
    for group in groups:
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions(group)
