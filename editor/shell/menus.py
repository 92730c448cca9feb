"""The editor's commands, and the menus and the tool bar that show them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu, QToolButton

from editor.shell.command_palette import CommandPalette
from editor.shell.file_actions import FileActions
from editor.shell.medals_dialog import MedalsDialog
from editor.shell.menu_lock import MenuLock
from editor.shell.tabs import DocumentTabs
from model.core.match import Match
from model.core.registry import GAMES, game_named, title_of
from model.files import import_registry, levels, matches, packs
from model.net.hostable import can_host
from model.net.invitation import is_invitation
from play.app.application import bool_setting, settings
from play.app.recent_files import recent_files
from play.graphics.canvas import ZOOM_STEP
from play.keys.shortcuts import bind, set_tip
from play.library.clipboard import copy_level
from play.net import actions
from play.ui.help import show_help
from play.ui.program_actions import ProgramActions
from play.ui.widgets import (
    add_action,
    add_appearance_actions,
    ask_open_paths,
    escape_mnemonics,
    open_dialog,
)

if TYPE_CHECKING:
    from editor.tools.level_editor import LevelEditor

    LevelCommand = Callable[[LevelEditor[Any]], object]


class Menus:
    """Builds the menu bar and the main tool bar, and keeps them in step with the current tab."""

    def __init__(
        self,
        tabs: DocumentTabs,
        file_actions: FileActions,
        program_actions: ProgramActions,
        open_path: Callable[[Path], None],
        playtest: Callable[[bool], None],
        open_pack_editor: Callable[[], None],
        open_player: Callable[[], object],
        watch: Callable[[Match], None],
    ) -> None:
        """The argument of `playtest` says whether to start from the cursor."""
        self._tabs, self._file_actions, self._open_path = tabs, file_actions, open_path
        self._open_player, self._program_actions = open_player, program_actions
        self.lock = MenuLock(tabs.menuBar(), program_actions.all)
        self._pack_action = add_action(
            tabs, "Make a Pac&k…", open_pack_editor, "editor.pack", "pack"
        )
        self._actions_needing_level: list[QAction] = []
        bar = tabs.menuBar()
        self._build_file_menu(bar.addMenu("&File"))
        self._build_edit_menu(bar.addMenu("&Edit"))
        self._build_view_menu(bar.addMenu("&View"))
        self._tools_menu, self._level_menu = bar.addMenu("&Tools"), bar.addMenu("&Level")
        self._play_action = self._level_action(
            "&Play", lambda _: playtest(False), "editor.play", "play"
        )
        self._play_from_cursor_action = self._level_action(
            "Play from the &Cursor", lambda _: playtest(True), "editor.play-here"
        )
        self._lab_action = self._level_action(
            "&Lab", lambda _: tabs.dock_area.run_lab(), "editor.lab", "lab"
        )
        set_tip(self._lab_action, "Let bots play it many times, and see what they find")
        self._fair_action = self._level_action(
            "Make It &Fair…", self._make_fair, "editor.make-fair", "scales"
        )
        self._medals_action = self._level_action(
            "&Medals and Proof…",
            lambda current: open_dialog(MedalsDialog(tabs, current, watch)),
            "program.medals",
            "medal",
        )
        self._trace_action = self._level_action(
            "A Picture to &Trace…", file_actions.choose_picture_to_trace, "editor.trace", "picture"
        )
        self._host_action = self._level_action(
            "&Host It for Friends…", self._host, "program.host", "network"
        )
        self._network_actions = [
            self._host_action,
            add_action(
                tabs, "&Join a Match…", lambda: actions.show_join_dialog(tabs), "program.join"
            ),
        ]
        self._build_help_menu(bar.addMenu("&Help"))

        main_bar = tabs.dock_area.main_bar
        testing_actions = [self._play_action, self._lab_action]
        for group in (
            self._file_bar_actions,
            [self._undo_action, self._redo_action],
            self._view_bar_actions,
            testing_actions,
        ):
            main_bar.addActions(group)
            main_bar.addSeparator()
        for button in map(main_bar.widgetForAction, testing_actions):
            if isinstance(button, QToolButton):
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        tabs.dock_area.fairness_wanted.connect(self._fair_action.trigger)
        tabs.current_changed.connect(lambda: self._rebuild_level_menus())
        tabs.state_changed.connect(lambda: self._update_actions())

    def _level_action(
        self, text: str, run: LevelCommand, binding: str = "", icon_name: str = ""
    ) -> QAction:
        """Return an action that runs on the current level editor, and is disabled without one."""
        tabs = self._tabs
        action = add_action(
            tabs, text, lambda: tabs.current_editor and run(tabs.current_editor), binding, icon_name
        )
        self._actions_needing_level.append(action)
        return action

    def _build_file_menu(self, menu: QMenu) -> None:
        tabs, file_actions = self._tabs, self._file_actions
        new = [
            add_action(tabs, f"New {title_of(game)}", partial(self._new_level, game), "", "new")
            for game in GAMES
        ]
        bind(new[0], "program.new")
        new.append(
            add_action(tabs, "&New from Wishes…", self._new_from_wishes, "editor.wishes", "wand")
        )
        open_action = add_action(
            tabs,
            "&Open…",
            partial(self._choose_files, "Open", own_formats=True),
            "program.open",
            "open",
        )
        import_action = add_action(
            tabs,
            "&Import…",
            partial(self._choose_files, "Import", own_formats=False),
            "editor.import",
            "import",
        )
        save = self._level_action("&Save", file_actions.save, "program.save", "save")
        self.welcome_actions = [*new, open_action, import_action, self._pack_action]
        self._file_bar_actions = [new[0], open_action, save]
        menu.addActions([*new, open_action])
        self._recent_menu = menu.addMenu("Open &Recent")
        menu.aboutToShow.connect(lambda: self._fill_recent_menu())
        _add_groups(
            menu,
            [save, self._level_action("Save &As…", file_actions.save_as, "editor.save-as")],
            [
                import_action,
                self._level_action("&Export…", file_actions.export, "program.export"),
                self._level_action("Export for the &Web…", file_actions.export_for_web),
                self._level_action("Export a &Bare Picture…", file_actions.export_bare_picture),
                self._pack_action,
            ],
            [
                self._level_action("&Print…", self._print, "program.print"),
                add_action(
                    tabs, "The Player's &Library", self._open_player, "editor.library", "play"
                ),
            ],
            [
                self._level_action(
                    "&Close",
                    lambda level_editor: file_actions.close([level_editor]),
                    "program.close",
                ),
                self._program_actions.quit,
            ],
        )

    def _build_edit_menu(self, menu: QMenu) -> None:
        level_action = self._level_action
        self._undo_action = level_action(
            "&Undo", lambda current: current.undo(), "editor.undo", "undo"
        )
        self._redo_action = level_action(
            "&Redo", lambda current: current.redo(), "editor.redo", "redo"
        )
        self._actions_needing_selection = [
            level_action("Cu&t", lambda current: current.cut(), "editor.cut"),
            level_action("&Copy", lambda current: current.copy(), "editor.copy"),
            level_action("Dupl&icate", lambda current: current.duplicate(), "editor.duplicate"),
        ]
        cut, copy, duplicate = self._actions_needing_selection
        paste = add_action(self._tabs, "&Paste", self._paste, "program.paste")
        select_all = level_action(
            "Select &All", lambda current: current.select_all(), "editor.select-all"
        )
        # macOS finds these four by their texts, and lends them to the fields of its file dialogs.
        for action in (cut, copy, paste, select_all):
            action.setMenuRole(QAction.MenuRole.TextHeuristicRole)
        _add_groups(
            menu,
            [self._undo_action, self._redo_action],
            [cut, copy, paste, duplicate],
            [level_action("Copy the Level as Te&xt", self._copy_as_text, "program.copy-text")],
            [
                level_action("&Delete", lambda current: current.delete(), "editor.delete"),
                select_all,
            ],
            [self._program_actions.keys],
        )

    def _build_view_menu(self, menu: QMenu) -> None:
        tabs, level_action = self._tabs, self._level_action
        fit = level_action("&Fit", lambda current: current.canvas.fit(), "editor.fit", "fit")
        self._grid_action, self._snap_action = (
            add_action(
                tabs,
                text,
                self._save_view_options,
                f"editor.{name}",
                name,
                checked=bool_setting(f"editor/{name}", True),
            )
            for text, name in (("&Grid", "grid"), ("&Snap", "snap"))
        )
        self._view_bar_actions = [fit, self._grid_action, self._snap_action]
        _add_groups(
            menu,
            [
                level_action(
                    "Zoom &In",
                    lambda current: current.canvas.zoom_by(ZOOM_STEP),
                    "editor.zoom-in",
                ),
                level_action(
                    "Zoom &Out",
                    lambda current: current.canvas.zoom_by(1 / ZOOM_STEP),
                    "editor.zoom-out",
                ),
                *self._view_bar_actions,
            ],
            [
                add_action(tabs, "&Next Tab", partial(tabs.switch_by, 1), "editor.next-tab"),
                add_action(
                    tabs, "Pre&vious Tab", partial(tabs.switch_by, -1), "editor.previous-tab"
                ),
            ],
        )
        menu.addSeparator()
        panels = menu.addMenu("&Panels")
        reset = level_action("Reset Layout", lambda _: tabs.dock_area.reset_layout())
        _add_groups(
            panels, [dock.toggleViewAction() for dock in tabs.dock_area.docks.values()], [reset]
        )
        self._actions_needing_level.append(panels.menuAction())
        add_appearance_actions(menu)

    def _build_help_menu(self, menu: QMenu) -> None:
        tabs = self._tabs

        def how_to_play() -> None:
            show_help(
                tabs,
                tabs.current_editor.document.level.game
                if tabs.current_editor
                else next(iter(GAMES)),
            )

        menu.addActions(
            [
                add_action(
                    tabs, "&Find a Command…", lambda: self._show_command_palette(), "editor.find"
                ),
                add_action(tabs, "&How to Play", how_to_play, "program.help", "help"),
                self._program_actions.about,
            ]
        )

    def _print(self, level_editor: LevelEditor[Any]) -> None:
        self._tabs.commit_pending_input()
        from play.printing.dialog import PrintDialog  # imported late, for a quick launch

        open_dialog(PrintDialog(self._tabs, level_editor.document.level))

    def _make_fair(self, level_editor: LevelEditor[Any]) -> None:
        self._tabs.commit_pending_input()
        level_editor.canvas.cancel_gesture()
        from editor.design.fair_dialog import FairDialog  # imported late, for a quick launch

        open_dialog(FairDialog(self._tabs, level_editor))

    def _new_from_wishes(self) -> None:
        from editor.design.wishes_dialog import WishesDialog  # imported late, for a quick launch

        tabs = self._tabs
        game = tabs.current_editor.document.level.game if tabs.current_editor else ""
        open_dialog(WishesDialog(tabs, game, partial(tabs.add, is_saved=False)))

    def _host(self, level_editor: LevelEditor[Any]) -> None:
        self._tabs.commit_pending_input()
        actions.show_host_dialog(self._tabs, level_editor.document.level)

    def _copy_as_text(self, level_editor: LevelEditor[Any]) -> None:
        self._tabs.commit_pending_input()
        self._tabs.show_status(copy_level(level_editor.document.level))

    def _paste(self) -> None:
        """Paste part of a level into this one, join by an invitation, or open a level's text."""
        text = QGuiApplication.clipboard().text()
        if (level_editor := self._tabs.current_editor) and not text:
            level_editor.paste()
        elif is_invitation(text):
            actions.show_join_dialog(self._tabs)
        else:
            self._file_actions.paste_level()

    def _show_command_palette(self) -> None:
        self._fill_recent_menu()
        CommandPalette(self._tabs, self._tabs.menuBar()).show()

    def _new_level(self, game: str) -> None:
        taken = {level_editor.document.name for level_editor in self._tabs.editors}
        titles = ("Untitled" if n == 1 else f"Untitled {n}" for n in count(1))
        title = next(title for title in titles if title not in taken)
        self._tabs.add(replace(game_named(game).new_level(), title=title))

    def _choose_files(self, title: str, own_formats: bool) -> None:
        """Ask for files to import, or with `own_formats` ours as well, and open them."""
        file_types: dict[str, Sequence[str]] = {
            each.name: each.suffixes for each in import_registry.all_importers()
        }
        if own_formats:
            file_types = {
                "Gridwright's own": [levels.SUFFIX, *packs.SUFFIXES, matches.SUFFIX, ".png"],
                **file_types,
            }
        all_suffixes = [suffix for suffixes in file_types.values() for suffix in suffixes]
        file_types = {"All that can be read": all_suffixes, **file_types}
        for path in ask_open_paths(self._tabs, title, file_types):
            self._open_path(path)

    def _fill_recent_menu(self) -> None:
        self._recent_menu.clear()
        for path in recent_files():
            entry = self._recent_menu.addAction(escape_mnemonics(path.name))
            entry.triggered.connect(lambda _=False, path=path: self._open_path(path))
        self._recent_menu.setEnabled(not self._recent_menu.isEmpty())

    def _save_view_options(self) -> None:
        settings().setValue("editor/grid", self._grid_action.isChecked())
        settings().setValue("editor/snap", self._snap_action.isChecked())
        self._apply_view_options(self._tabs.current_editor)

    def _apply_view_options(self, level_editor: LevelEditor[Any] | None) -> None:
        if level_editor:
            level_editor.scene.show_grid(self._grid_action.isChecked())
            self._snap_action.setEnabled(level_editor.can_snap)
            level_editor.canvas.snapping = self._snap_action.isChecked()

    def _rebuild_level_menus(self) -> None:
        """Fill the Tools and Level menus for the current tab's game."""
        level_editor = self._tabs.current_editor
        self._apply_view_options(level_editor)
        for submenu in self._level_menu.findChildren(QMenu):
            submenu.deleteLater()
        for menu in (self._tools_menu, self._level_menu):
            menu.clear()
        self._tools_menu.setEnabled(level_editor is not None)
        _add_groups(
            self._level_menu,
            [
                self._play_action,
                self._play_from_cursor_action,
                self._lab_action,
                self._fair_action,
                self._medals_action,
            ],
            self._network_actions,
            [self._trace_action, *level_editor.commands] if level_editor else [],
        )
        if level_editor:
            for title, entries in level_editor.submenus.items():
                self._level_menu.addMenu(title).addActions(entries)
            _add_groups(
                self._tools_menu,
                [*level_editor.tools.values()],
                [a for a in level_editor.tool_bar_actions if a.text()],
            )
        self.lock.refresh()

    def _update_actions(self) -> None:
        level_editor = self._tabs.current_editor
        for action in self._actions_needing_level:
            action.setEnabled(level_editor is not None)
        if level_editor:
            self._trace_action.setEnabled(level_editor.can_trace)
            self._fair_action.setVisible(bool(GAMES[level_editor.document.level.game].balancer))
            self._host_action.setVisible(can_host(level_editor.document.level))
            history = level_editor.document.undo_stack
            self._undo_action.setText(f"&Undo {history.undoText()}".strip())
            self._redo_action.setText(f"&Redo {history.redoText()}".strip())
            self._undo_action.setEnabled(
                history.canUndo() or level_editor.canvas.gesture is not None
            )
            self._redo_action.setEnabled(history.canRedo())
            for action in self._actions_needing_selection:
                action.setEnabled(bool(level_editor.document.selection))


def _add_groups(menu: QMenu, *groups: Sequence[QAction]) -> None:
    """Add the groups of actions to the menu, with separators between them."""
    for group in groups:
        if not menu.isEmpty():
            menu.addSeparator()
        menu.addActions(group)
