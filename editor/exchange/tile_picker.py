"""The import dialog's list of a file's tiles, in which the user gives each tile a meaning."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QImage, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from model.core.errors import Refused, one_line
from model.core.level import Value
from model.core.progress import Progress
from model.files.disk import read_bytes
from model.files.tile_mapping import (
    SourceTile,
    TileId,
    TileMapping,
    TileMeaning,
    chosen_meanings,
    listed_tiles,
)
from play.app.background import BackgroundWorker
from play.ui.icons import blank_pixmap
from play.ui.widgets import escape_tooltip, label, scaled_font

_ICON_SIZE = 32  # pixels
_MIN_WIDTH = 420
_MAX_ROWS = 2000
_MAX_WITHOUT_FILTER = 8  # with no more tiles than this, the filter is hidden
_BUTTONS_IN_A_ROW = 4
_NAME_COLUMN, _COUNT_COLUMN, _MEANING_COLUMN = range(3)


def _load_tile_images(tiles: Sequence[SourceTile], progress: Progress) -> dict[TileId, QImage]:
    """Return the tiles' pictures at twice the icon size, leaving out those that cannot be read."""

    @cache
    def sheet(path: Path | None) -> QImage:
        try:
            return QImage.fromData(read_bytes(path)) if path else QImage()
        except (Refused, ValueError):
            return QImage()

    pictures = {}
    for done, tile in enumerate(tiles):
        progress(done)
        image = sheet(tile.image)
        if part := tile.image_rect:
            fits = part[0] + part[2] <= image.width() and part[1] + part[3] <= image.height()
            image = image.copy(QRect(*part)) if fits and min(part) >= 0 else QImage()
        if not image.isNull():
            size = QSize(2 * _ICON_SIZE, 2 * _ICON_SIZE)
            pictures[tile.id] = image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio)
    return pictures


def _tile_icon(tile: SourceTile, picture: QImage | None) -> QIcon:
    """Return a tile's icon: its picture, or else its colours, or else a question mark."""
    pixmap, whole = blank_pixmap(QSize(_ICON_SIZE, _ICON_SIZE)), QRect(0, 0, _ICON_SIZE, _ICON_SIZE)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if picture is not None:
            target = QRect(0, 0, picture.width() // 2, picture.height() // 2)
            target.moveCenter(whole.center())
            painter.drawImage(target, picture)
        else:
            painter.setPen(QColor(128, 128, 128))
            painter.setBrush(QColor(tile.colours[0] if tile.colours else "#c8c8c8"))
            painter.drawRoundedRect(whole.adjusted(2, 2, -2, -2), 4, 4)
            if len(tile.colours) > 1:
                painter.setBrush(QColor(tile.colours[1]))
                painter.drawEllipse(whole.adjusted(9, 9, -9, -9))
            elif not tile.colours:
                painter.setPen(Qt.GlobalColor.black)
                painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, "?")
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # otherwise Qt tints a selected tile
    return icon


def _count_text(tile: SourceTile) -> str:
    """Return how often a tile is used, such as "12 cells, 1 object"."""
    counts = ((tile.cell_count, "cell"), (tile.object_count, "object"))
    return ", ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for n, noun in counts if n)


class _TileList(QTreeWidget):
    """A list that signals digits and Space, which Qt would use for searching and selecting."""

    digit_pressed = Signal(int)
    space_pressed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.digit_pressed.emit(int(event.text()))
        elif event.key() == Qt.Key.Key_Space and not event.modifiers():
            self.space_pressed.emit()
        else:
            super().keyPressEvent(event)


class TilePicker(QWidget):
    """The list of tiles, with a filter and a button for each meaning.

    It does not change the import's options itself: it emits `option_changed`, and is given the
    result through `show_options`.
    """

    option_changed = Signal(str, str)  # an option's name, and its new comma-separated tiles

    def __init__(self, tile_mapping: TileMapping, path: Path) -> None:
        super().__init__()
        self._mapping = tile_mapping
        self._options: Value | None = None
        self._all_tiles: Sequence[SourceTile] = ()
        self._rows: list[SourceTile] = []
        self._pictures: dict[TileId, QImage] = {}
        self._chosen: dict[TileId, TileMeaning] = {}
        # Each one's index is its digit key. None resets a tile to the meaning in its file.
        self._choices: list[TileMeaning | None] = [None, *tile_mapping.meanings]

        self.tiles, self.note = self._make_list(), label(faint=True, wrap=True)
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter the list")
        self.filter.textChanged.connect(self._fill_list)
        self.filter.hide()
        heading, grid = QHBoxLayout(), QGridLayout()
        heading.addWidget(label(tile_mapping.question, bold=True))
        heading.addWidget(self.filter, 1)
        grid.setSpacing(4)
        self.buttons = {each: self._make_button(each) for each in (*tile_mapping.meanings, None)}
        for number, button in enumerate(self.buttons.values()):
            grid.addWidget(button, *divmod(number, _BUTTONS_IN_A_ROW))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(heading)
        layout.addWidget(self.tiles, 1)
        layout.addLayout(grid)
        layout.addWidget(self.note)
        self.setMinimumWidth(_MIN_WIDTH)
        self.setTabOrder(self.filter, self.tiles)

        def read(progress: Progress) -> tuple[Sequence[SourceTile], dict[TileId, QImage]]:
            tiles = tile_mapping.read_tiles(path)
            return tiles, _load_tile_images(tiles[:_MAX_ROWS], progress)

        self._reader = BackgroundWorker(self)
        self._reader.finished.connect(self._show_tiles)
        self._reader.failed.connect(self.hide)  # the dialog says why
        self._reader.run(None, read)

    def show_options(self, options: Value) -> None:
        """Show the meanings that the import's options give to the tiles."""
        self._options = options
        self._show_meanings()

    def _make_list(self) -> _TileList:
        tiles = _TileList(columnCount=3)
        tiles.setRootIsDecorated(False)
        tiles.setUniformRowHeights(True)
        tiles.setAccessibleName(self._mapping.question)
        tiles.setHeaderHidden(True)
        tiles.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
        tiles.setAllColumnsShowFocus(True)
        tiles.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        tiles.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header = tiles.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(_NAME_COLUMN, QHeaderView.ResizeMode.Stretch)
        longest = max((each.title for each in self._mapping.meanings), key=len)
        header.resizeSection(_MEANING_COLUMN, tiles.fontMetrics().horizontalAdvance(longest) + 28)
        tiles.customContextMenuRequested.connect(self._show_menu)
        tiles.itemSelectionChanged.connect(self._update_buttons)
        tiles.itemDoubleClicked.connect(self._toggle_meaning)
        tiles.space_pressed.connect(self._toggle_meaning)
        tiles.digit_pressed.connect(self._assign_by_key)
        return tiles

    def _make_button(self, meaning: TileMeaning | None) -> QPushButton:
        key = self._choices.index(meaning)
        button = QPushButton(meaning.title if meaning else "Reset")
        button.setAutoDefault(False)  # Enter still imports
        button.setCheckable(meaning is not None)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus on the list
        effect = meaning.description if meaning else "mean what the file says"
        button.setToolTip(f"The selected tiles {effect} ({key})")
        button.clicked.connect(lambda: self._assign_meaning(meaning))
        return button

    def _show_tiles(
        self, tag: None, read: tuple[Sequence[SourceTile], dict[TileId, QImage]]
    ) -> None:
        self._all_tiles, self._pictures = read
        self.filter.setVisible(len(self._all_tiles) > _MAX_WITHOUT_FILTER)
        self._fill_list()
        self.tiles.setFocus()

    def _fill_list(self) -> None:
        words = self.filter.text().casefold().split()
        found = [t for t in self._all_tiles if all(word in t.name.casefold() for word in words)]
        self.tiles.clear()
        self._rows = found[:_MAX_ROWS]
        for tile in self._rows:
            item = QTreeWidgetItem(self.tiles, [one_line(tile.name), _count_text(tile)])
            item.setIcon(_NAME_COLUMN, _tile_icon(tile, self._pictures.get(tile.id)))
            item.setToolTip(_NAME_COLUMN, escape_tooltip(tile.name))
            item.setTextAlignment(
                _COUNT_COLUMN, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            )
            item.setTextAlignment(_MEANING_COLUMN, Qt.AlignmentFlag.AlignCenter)
        self.tiles.resizeColumnToContents(_COUNT_COLUMN)
        if first := self.tiles.topLevelItem(0):
            self.tiles.setCurrentItem(first)
        notes = [
            f"Select rows, then press a button or a key from 1 to {len(self._mapping.meanings)}."
        ]
        if any(not each.colours and each.id not in self._pictures for each in self._rows):
            notes.append("A ? stands for a picture that was not found.")
        if len(found) > len(self._rows):
            notes.append(f"Only the first {len(self._rows):,} are shown; the filter finds others.")
        self.note.setText(" ".join(notes))
        self._show_meanings()

    def _meaning_of(self, tile: SourceTile) -> TileMeaning | None:
        return self._chosen.get(tile.id, tile.default_meaning)

    def _selected_tiles(self) -> list[SourceTile]:
        return [self._rows[index.row()] for index in self.tiles.selectionModel().selectedRows()]

    def _show_meanings(self) -> None:
        if self._options:
            ids = (each.id for each in self._all_tiles)
            with suppress(Refused):  # the dialog says which tile has two meanings
                self._chosen = chosen_meanings(self._options, self._mapping.meanings, ids)
        plain = self._mapping.toggle[1]
        for row, tile in enumerate(self._rows):
            if item := self.tiles.topLevelItem(row):
                meaning = self._meaning_of(tile)
                item.setText(_MEANING_COLUMN, meaning.title if meaning else "Unclear")
                item.setFont(_MEANING_COLUMN, scaled_font(self.tiles.font(), bold=meaning != plain))
        self._update_buttons()

    def _update_buttons(self) -> None:
        selected = self._selected_tiles()
        meanings = {self._meaning_of(each) for each in selected}
        for meaning, button in self.buttons.items():
            button.setEnabled(bool(selected))
            button.setChecked(meanings == {meaning})

    def _show_menu(self, at: QPoint) -> None:
        if not self._selected_tiles():
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for meaning, button in self.buttons.items():
            menu.addAction(f"{button.text()}\t{self._choices.index(meaning)}", button.click)
        menu.popup(self.tiles.viewport().mapToGlobal(at))

    def _toggle_meaning(self) -> None:
        first, second = self._mapping.toggle
        self._assign_meaning(
            second if all(self._meaning_of(t) == first for t in self._selected_tiles()) else first
        )

    def _assign_by_key(self, key: int) -> None:
        if key < len(self._choices):
            self._assign_meaning(self._choices[key])

    def _assign_meaning(self, meaning: TileMeaning | None) -> None:
        """Give the selected tiles this meaning, or with None the one that their file gives them."""
        ids, options = dict.fromkeys(each.id for each in self._selected_tiles()), self._options
        # Tiles leave their old meanings' lists first, so that none has two even for a moment.
        for each in sorted(self._mapping.meanings, key=lambda each: each == meaning):
            old = listed_tiles(options, each) if options else []
            others = [entry for entry in old if entry not in ids]
            new = [*others, *ids] if each == meaning else others
            if set(new) != set(old):
                self.option_changed.emit(each.option, ",".join(map(str, new)))
        self._update_buttons()
