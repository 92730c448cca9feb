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
    """Builds the menu bar and the main tool bar, and keeps them in step with the current tab."""

    def __init__(
        self,
        tabs: Desk,
        file_actions: Filing,
        open_path: Callable[[Path], None],
        playtest: Callable[[bool], None],
        open_pack_editor: Callable[[], None],
    ) -> None:
        """`playtest` is told whether to start from the cursor."""
        self._desk, self._filing, self._open_path = tabs, file_actions, open_path
        self._pack = command(tabs, "Make a Pac&k…", open_pack_editor, "Ctrl+Shift+K", "pack")
        self._need_a_level: list[QAction] = []
        bar = tabs.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._tools, self._level = bar.addMenu("&Tools"), bar.addMenu("&Level")
        self._play = self._on_level("&Play", lambda _: playtest(False), "F5", "play")
        self._play_here = self._on_level(
            "Play from the &Cursor", lambda _: playtest(True), "Shift+F5"
        )
        self._lab = self._on_level("&Lab", lambda _: tabs.studio.run_lab(), "F6", "lab")
        self._lab.setToolTip("Let bots play it many times, and see what they find (F6)")
        self._trace = self._on_level(
            "A Picture to &Trace…", file_actions.trace, "Ctrl+Shift+T", "picture"
        )
        self._hosting = self._on_level("&Host It for Friends…", self._host, "Ctrl+H", "network")
        self._friends = [
            self._hosting,
            command(tabs, "&Join a Match…", lambda: friends.join(tabs), "Ctrl+Shift+J"),
        ]
        self._help(bar.addMenu("&Help"))

        main_bar = tabs.studio.main_bar
        testing_actions = [self._play, self._lab]
        for group in (self._filers, [self._undo, self._redo], self._viewers, testing_actions):
            main_bar.addActions(group)
            main_bar.addSeparator()
        for button in map(main_bar.widgetForAction, testing_actions):
            if isinstance(button, QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        tabs.turned.connect(lambda: self._turn())
        tabs.changed.connect(lambda: self._update())

    def _on_level(
        self, text: str, run: OnBench, keys: Keys | Sequence[Keys] = (), icon_name: str = ""
    ) -> QAction:
        """Return an action that runs on the current level editor, and is disabled without one."""
        tabs = self._desk
        action = command(tabs, text, lambda: tabs.bench and run(tabs.bench), keys, icon_name)
        self._need_a_level.append(action)
        return action

    def _file(self, menu: QMenu) -> None:
        tabs, file_actions = self._desk, self._filing
        new = [
            command(tabs, f"New {title_of(game)}", partial(self._new, game), (), "new")
            for game in GAMES
        ]
        new[0].setShortcut(_KEY.New)
        open_action = command(
            tabs, "&Open…", partial(self._pick, "Open", own_formats=True), _KEY.Open, "open"
        )
        import_action = command(
            tabs, "&Import…", partial(self._pick, "Import", own_formats=False), "Ctrl+I", "import"
        )
        save = self._on_level("&Save", file_actions.save, _KEY.Save, "save")
        self.beginnings = [*new, open_action, import_action, self._pack]
        self._filers = [new[0], open_action, save]
        menu.addActions([*new, open_action])
        self._recent = menu.addMenu("Open &Recent")
        menu.aboutToShow.connect(lambda: self._list_recent())
        _add_groups(
            menu,
            [save, self._on_level("Save &As…", file_actions.save_as, "Ctrl+Shift+S")],
            [import_action, self._on_level("&Export…", file_actions.export, "Ctrl+E"), self._pack],
            [
                self._on_level("&Print…", self._print, _KEY.Print),
                command(tabs, "The Player's &Library", library, "Ctrl+Shift+L", "play"),
            ],
            [
                self._on_level(
                    "&Close", lambda level_editor: file_actions.close([level_editor]), "Ctrl+W"
                ),
                command(tabs, "&Quit", lambda: tabs.window().close(), "Ctrl+Q"),
            ],
        )

    def _edit(self, menu: QMenu) -> None:
        level_action = self._on_level
        self._undo = level_action("&Undo", Workbench.undo, "Ctrl+Z", "undo")
        self._redo = level_action("&Redo", Workbench.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), "redo")
        self._need_a_selection = [
            level_action("Cu&t", Workbench.cut, _KEY.Cut),
            level_action("&Copy", Workbench.copy, _KEY.Copy),
            level_action("Dupl&icate", Workbench.duplicate, ("Ctrl+D", "Ctrl+J")),
        ]
        cut, copy, duplicate = self._need_a_selection
        _add_groups(
            menu,
            [self._undo, self._redo],
            [cut, copy, command(self._desk, "&Paste", self._paste, _KEY.Paste), duplicate],
            [level_action("Copy the Level as Te&xt", self._share, "Ctrl+Shift+C")],
            [
                level_action("&Delete", Workbench.delete, ("Del", "Backspace")),
                level_action("Select &All", Workbench.select_all, _KEY.SelectAll),
            ],
        )

    def _view(self, menu: QMenu) -> None:
        tabs, level_action = self._desk, self._on_level
        fit = level_action("&Fit", lambda current: current.canvas.fit(), "Ctrl+/", "fit")
        self._grid, self._snap = (
            command(tabs, text, self._apply_view, keys, name, checked=flag(f"editor/{name}", True))
            for text, keys, name in (("&Grid", "Ctrl+G", "grid"), ("&Snap", "Ctrl+Shift+G", "snap"))
        )
        self._viewers = [fit, self._grid, self._snap]
        _add_groups(
            menu,
            [
                level_action(
                    "Zoom &In",
                    lambda current: current.canvas.zoom_by(ZOOM_STEP),
                    ("Ctrl++", "Ctrl+="),
                ),
                level_action(
                    "Zoom &Out", lambda current: current.canvas.zoom_by(1 / ZOOM_STEP), "Ctrl+-"
                ),
                *self._viewers,
            ],
            [
                command(tabs, "&Next Tab", partial(tabs.turn_by, 1), ("Ctrl+Tab", "Ctrl+PgDown")),
                command(tabs, "Pre&vious Tab", partial(tabs.turn_by, -1), "Ctrl+PgUp"),
            ],
        )
        menu.addSeparator()
        panels = menu.addMenu("&Panels")
        reset = level_action("Reset Layout", lambda _: tabs.studio.reset_layout())
        _add_groups(
            panels, [dock.toggleViewAction() for dock in tabs.studio.docks.values()], [reset]
        )
        self._need_a_level.append(panels.menuAction())
        add_look_commands(menu)

    def _help(self, menu: QMenu) -> None:
        tabs = self._desk

        def how_to_play() -> None:
            show_help(tabs, tabs.bench.document.level.game if tabs.bench else next(iter(GAMES)))

        menu.addActions(
            [
                command(tabs, "&Find a Command…", lambda: self._find(), "Ctrl+Shift+P"),
                command(tabs, "&How to Play", how_to_play, "F1", "help"),
            ]
        )

    def _print(self, level_editor: Workbench[Any]) -> None:
        self._desk.studio.flush()
        from play.paper.dialog import PrintDialog  # imported late, for a quick launch

        open_dialog(PrintDialog(self._desk, level_editor.document.level))

    def _host(self, level_editor: Workbench[Any]) -> None:
        self._desk.studio.flush()
        friends.host(self._desk, level_editor.document.level)

    def _share(self, level_editor: Workbench[Any]) -> None:
        self._desk.studio.flush()
        self._desk.say(copy_line(level_editor.document.level))

    def _paste(self) -> None:
        """Paste part of a level into this one, join by an invitation, or open a level's text."""
        text = QGuiApplication.clipboard().text()
        if (level_editor := self._desk.bench) and not text:
            level_editor.paste()
        elif is_invitation(text):
            friends.join(self._desk)
        else:
            self._filing.paste_level()

    def _find(self) -> None:
        self._list_recent()
        Finder(self._desk, self._desk.menuBar()).show()

    def _new(self, game: str) -> None:
        taken = {level_editor.document.name for level_editor in self._desk.benches}
        titles = ("Untitled" if n == 1 else f"Untitled {n}" for n in count(1))
        self._desk.add(game_named(game).level_type(title=next(t for t in titles if t not in taken)))

    def _pick(self, title: str, own_formats: bool) -> None:
        """Ask for files to import, or with `own_formats` ours as well, and open them."""
        file_types: dict[str, Sequence[str]] = {
            each.name: each.suffixes for each in foreign.importers()
        }
        if own_formats:
            file_types = {
                "Gridwright's own": [levels.SUFFIX, packs.SUFFIX, matches.SUFFIX, ".png"],
                **file_types,
            }
        all_suffixes = [suffix for suffixes in file_types.values() for suffix in suffixes]
        file_types = {"All that can be read": all_suffixes, **file_types}
        for path in files_to_open(self._desk, title, file_types):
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

    def _dress(self, level_editor: Workbench[Any] | None) -> None:
        if level_editor:
            level_editor.scene.show_grid(self._grid.isChecked())
            self._snap.setEnabled(level_editor.snaps)
            level_editor.canvas.snapping = self._snap.isChecked()

    def _turn(self) -> None:
        """Fill the Tools and Level menus for the current tab's game."""
        level_editor = self._desk.bench
        self._dress(level_editor)
        for menu in (self._tools, self._level):
            menu.clear()
        self._tools.setEnabled(level_editor is not None)
        _add_groups(
            self._level,
            [self._play, self._play_here, self._lab],
            self._friends,
            [self._trace, *level_editor.commands] if level_editor else [],
        )
        if level_editor:
            _add_groups(
                self._tools,
                [*level_editor.tools.values()],
                [a for a in level_editor.tool_options if a.text()],
            )

    def _update(self) -> None:
        level_editor = self._desk.bench
        for action in self._need_a_level:
            action.setEnabled(level_editor is not None)
        if level_editor:
            self._trace.setEnabled(level_editor.traces)
            self._hosting.setVisible(friends.can_host(level_editor.document.level))
            history = level_editor.document.history
            self._undo.setText(f"&Undo {history.undoText()}".strip())
            self._redo.setText(f"&Redo {history.redoText()}".strip())
            self._undo.setEnabled(history.canUndo() or level_editor.canvas.gesture is not None)
            self._redo.setEnabled(history.canRedo())
            for action in self._need_a_selection:
                action.setEnabled(bool(level_editor.document.selection))


def _add_groups(menu: QMenu, *groups: Sequence[QAction]) -> None:
    """Add the groups of actions to the menu, with separators between them."""
    for group in groups:
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions(group)
