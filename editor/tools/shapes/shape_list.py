"""The Shapes panel: a track's shapes or a park's areas in their order, the topmost first."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QDropEvent, QIcon, QMouseEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from editor.tools.level_editor import LevelEditor
from model.geometry.shape_edits import Part, Parts, ShapeEdits, selected_shapes
from model.geometry.shape_fields import MAX_NAME_LENGTH
from model.geometry.shape_order import move_in_order, step_in_order
from play.ui.icons import icon
from play.ui.widgets import add_action, escape_tooltip, label

_Index = QModelIndex | QPersistentModelIndex
_NAME_ROLE = Qt.ItemDataRole.UserRole  # a shape's own name, which may be empty
_FLAG_COLUMNS = {1: "hidden", 2: "locked"}
# For each flag when it is off and when it is on: its icon, and the name of the edit that flips it.
_FLAG_LOOKS = {
    "hidden": (("eye", "Hide"), ("eye-closed", "Show")),
    "locked": (("unlock", "Lock"), ("lock", "Unlock")),
}
_ROW_FLAGS = (
    Qt.ItemFlag.ItemIsEnabled
    | Qt.ItemFlag.ItemIsSelectable
    | Qt.ItemFlag.ItemIsEditable
    | Qt.ItemFlag.ItemIsDragEnabled
)


class ShapeList(QWidget):
    """Lists the shapes, to pick, reorder, rename, hide and lock. Each change is an undo step."""

    picked = Signal()  # the user selected shapes here

    def __init__(
        self,
        level_editor: LevelEditor[Any],
        edits: ShapeEdits[Any, Any],
        swatch: Callable[[Any], QIcon],
    ) -> None:
        """`swatch` returns the icon of a shape."""
        super().__init__()
        self._level_editor, self._document = level_editor, level_editor.document
        self._edits, self._swatch = edits, swatch
        self._listed: list[tuple[str, str, bool, bool]] = []  # what each row shows
        self._is_refreshing = False
        self.view = _ShapeView()
        self.view.itemSelectionChanged.connect(self._select_in_level)
        self.view.flag_clicked.connect(lambda row, flag: self._flip(flag, self._parts_for(row)))
        self.view.dropped.connect(self._drop_above)
        self.view.names.renamed.connect(self._rename)
        # These belong to the editor, so that their keys work while the panel is closed.
        self.commands = [
            add_action(level_editor, "Raise", partial(self._step, True), "shapes.raise", "raise"),
            add_action(level_editor, "Lower", partial(self._step, False), "shapes.lower", "lower"),
            add_action(
                level_editor, "Hide or Show", partial(self._flip, "hidden"), "shapes.hide", "eye"
            ),
            add_action(
                level_editor, "Lock or Unlock", partial(self._flip, "locked"), "shapes.lock", "lock"
            ),
        ]
        rename = add_action(self, "Rename", self._begin_renaming, "shapes.rename", "rename")
        self._needing_shapes: list[QAction] = [*self.commands, rename]
        buttons = QHBoxLayout()
        buttons.setContentsMargins(4, 2, 4, 2)
        for action in self._needing_shapes:
            button = QToolButton(autoRaise=True)
            button.setIconSize(QSize(18, 18))
            button.setDefaultAction(action)
            buttons.addWidget(button)
        buttons.addStretch()
        note = label("The topmost comes first. Drag to reorder.", 0.9, faint=True, wrap=True)
        note.setContentsMargins(8, 3, 8, 3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(buttons)
        layout.addWidget(self.view)
        layout.addWidget(note)
        self._document.selection_changed.connect(self._refresh)
        self._refresh()

    def _flipped(self, row_or_number: int) -> int:
        """Return the index of a row's shape, or the row of a shape: the list runs backwards."""
        return len(self._listed) - 1 - row_or_number

    def _refresh(self) -> None:
        shapes = self._edits.shapes_of(self._document.level)[::-1]
        listed = [(s.name, self._edits.describe(s), s.hidden, s.locked) for s in shapes]
        old, self._listed, self._is_refreshing = self._listed, listed, True
        while self.view.topLevelItemCount() > len(listed):
            self.view.takeTopLevelItem(len(listed))
        for row, entry in enumerate(listed):
            if row >= len(old) or entry != old[row]:
                self._fill(self.view.topLevelItem(row) or QTreeWidgetItem(self.view), shapes[row])
        rows = sorted(map(self._flipped, selected_shapes(self._document.selection)))
        if rows != self.view.selected_rows():
            self.view.select_rows(rows)
        self._is_refreshing = False
        for action in self._needing_shapes:
            action.setEnabled(bool(rows))

    def _fill(self, item: QTreeWidgetItem, shape: Any) -> None:
        description = self._edits.describe(shape)
        item.setFlags(_ROW_FLAGS)
        item.setText(0, shape.name or description)
        item.setData(0, _NAME_ROLE, shape.name)
        item.setIcon(0, self._swatch(shape))
        item.setToolTip(
            0, escape_tooltip(f"{shape.name} ({description.lower()})" if shape.name else "")
        )
        font = item.font(0)
        font.setItalic(shape.hidden)
        item.setFont(0, font)
        for column, flag in _FLAG_COLUMNS.items():
            name, verb = _FLAG_LOOKS[flag][is_on := getattr(shape, flag)]
            item.setIcon(column, icon(name, "warning" if is_on else "faint"))
            item.setToolTip(column, f"{verb} it in the editor")
            item.setData(
                column, Qt.ItemDataRole.AccessibleTextRole, flag if is_on else f"not {flag}"
            )

    def _select_in_level(self) -> None:
        if not self._is_refreshing:
            rows = self.view.selected_rows()
            self._level_editor.canvas.cancel_gesture()
            self._document.select(frozenset(Part("shape", self._flipped(row)) for row in rows))
            self.picked.emit()

    def _parts_for(self, row: int) -> list[Part]:
        """Return a row's shape, followed by the other selected shapes if it is one of those."""
        rows = self.view.selected_rows()
        return [
            Part("shape", self._flipped(each)) for each in [row, *(rows if row in rows else ())]
        ]

    def _flip(self, flag: str, parts: list[Part] | None = None) -> None:
        """Give a flag of these shapes, or the selected ones, the opposite of the first's value."""
        level, selection = self._document.level, self._document.selection
        parts = parts or [Part("shape", n) for n in sorted(selected_shapes(selection))]
        was_on = getattr(self._edits.shapes_of(level)[parts[0].number], flag)
        changed = self._edits.with_field(level, set(parts), flag, not was_on)
        # No handle of a hidden or locked shape may stay selected, so its shape takes its place.
        handles = {p for p in selection if p.kind == "point" and Part("shape", p.number) in parts}
        selection = (selection - handles) | {Part("shape", p.number) for p in handles}
        self._level_editor.edit(_FLAG_LOOKS[flag][was_on][1], lambda: (changed, selection))

    def _step(self, up: bool) -> None:
        step = partial(step_in_order, self._edits)
        self._level_editor.edit_selection("Raise" if up else "Lower", step, up)

    def _drop_above(self, row: int) -> None:
        move = partial(move_in_order, self._edits)
        self._level_editor.edit_selection("Reorder", move, self._flipped(row) + 1)

    def _begin_renaming(self) -> None:
        self._level_editor.shape_list_needed.emit()
        if item := self.view.topLevelItem(self.view.selected_rows()[0]):
            self.view.editItem(item)

    def _rename(self, row: int, name: str) -> None:
        parts: Parts = frozenset([Part("shape", self._flipped(row))])
        change = partial(self._edits.with_field, self._document.level, parts, "name", name)
        self._level_editor.edit("Rename", change)


class _NameDelegate(QStyledItemDelegate):
    """Edits a shape's name, and reports it without changing the row."""

    renamed = Signal(int, str)  # the row and the name

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        line = QLineEdit(parent, maxLength=MAX_NAME_LENGTH)
        line.setAccessibleName("Name")
        return line

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        editor.setProperty("text", index.data(_NAME_ROLE))

    def setModelData(self, editor: QWidget, model: object, index: _Index) -> None:
        self.renamed.emit(index.row(), editor.property("text").strip())


class _ShapeView(QTreeWidget):
    """The rows. It only reports clicks and drops: the rows change when the level has."""

    flag_clicked = Signal(int, str)  # the row, and "hidden" or "locked"
    dropped = Signal(int)  # the row above which the selected ones were dropped

    def __init__(self) -> None:
        super().__init__(columnCount=3)
        self.names = _NameDelegate(self)
        self.setItemDelegateForColumn(0, self.names)
        self.setAccessibleName("Shapes")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setIconSize(QSize(18, 18))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QTreeWidget.EditTrigger.DoubleClicked)
        self.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for column in _FLAG_COLUMNS:
            header.resizeSection(column, 28)

    def selected_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())

    def select_rows(self, rows: list[int]) -> None:
        model, selection, flag = self.model(), QItemSelection(), QItemSelectionModel.SelectionFlag
        for row in rows:
            selection.select(model.index(row, 0), model.index(row, self.columnCount() - 1))
        self.selectionModel().select(selection, flag.ClearAndSelect)
        if rows:
            self.selectionModel().setCurrentIndex(model.index(rows[0], 0), flag.NoUpdate)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._click_flag(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._click_flag(event):
            super().mouseDoubleClickEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        is_below = at.y() > self.visualRect(index).center().y()
        event.setDropAction(Qt.DropAction.IgnoreAction)  # or Qt would remove the dragged rows
        self.setState(QTreeWidget.State.NoState)
        self.stopAutoScroll()
        self.viewport().update()
        self.dropped.emit(index.row() + is_below if index.isValid() else self.topLevelItemCount())

    def _click_flag(self, event: QMouseEvent) -> bool:
        index = self.indexAt(event.position().toPoint())
        if (
            is_flag := index.column() in _FLAG_COLUMNS
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self.flag_clicked.emit(index.row(), _FLAG_COLUMNS[index.column()])
        return is_flag
