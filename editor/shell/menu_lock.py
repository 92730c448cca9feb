"""Switches the editor's commands off while a match covers the editor."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar
from shiboken6 import isValid


class MenuLock:
    """Disables a menu bar's commands. On macOS the bar stays live when its widget is hidden.

    It disables groups, so that each action keeps track of whether it is enabled in itself.
    """

    def __init__(self, bar: QMenuBar, exempt: Sequence[QAction]) -> None:
        self._bar, self._exempt, self._is_locked = bar, exempt, False
        self._own_group = QActionGroup(bar)  # for the actions that are in no other
        self._own_group.setExclusionPolicy(QActionGroup.ExclusionPolicy.None_)
        self._disabled_groups: set[QActionGroup] = set()

    def set_locked(self, is_locked: bool) -> None:
        self._is_locked = is_locked
        self.refresh()

    def refresh(self) -> None:
        """Call it after the menus have changed."""
        for group in filter(isValid, self._disabled_groups):
            group.setEnabled(True)
        self._disabled_groups.clear()
        for action in self._own_group.actions():
            # After the group's own `removeAction`, PySide would delete the action.
            action.setActionGroup(None)  # type: ignore[arg-type]
        for action in menu_commands(self._bar) if self._is_locked else ():
            if action not in self._exempt:
                if action.actionGroup() is None:
                    action.setActionGroup(self._own_group)
                self._disabled_groups.add(action.actionGroup())
        for group in self._disabled_groups:
            group.setEnabled(False)


def menu_commands(bar: QMenuBar) -> Iterator[QAction]:
    """Yield every entry of the bar's menus and submenus that does something."""
    menus = bar.findChildren(QMenu)
    titles = {menu.menuAction() for menu in menus}
    for menu in menus:
        yield from (each for each in menu.actions() if not (each in titles or each.isSeparator()))
