"""New from Wishes: a gallery of generated levels, which fills as they are made."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from itertools import islice
from typing import Any

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QListWidgetItem,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from editor.lab.pool_job import PoolJob
from model.core.errors import as_sentence
from model.core.level import Level, Value
from model.core.options import with_option
from model.core.progress import Progress
from model.core.registry import title_of
from model.design.generating import Candidate, fill_gallery
from model.design.generator import LevelOrder, games_with_generators, generator_of
from play.graphics.image_export import thumbnail
from play.ui.clickables import PictureList, activate_on_enter
from play.ui.form import OptionsForm
from play.ui.icons import blank_pixmap, icon
from play.ui.theme import appearance
from play.ui.widgets import label

GALLERY_SIZE = 12
_PICTURE_SIZE = QSize(196, 138)
_SETTLE_MS = 300  # after a wish is changed, since a spin box changes it at each step
_HINT = "Every one passes the checks, and opens as a level of your own."


class WishesDialog(QDialog):
    """The wishes stand beside the gallery, and a change of one fills it anew."""

    def __init__(self, parent: QWidget, game: str, open_level: Callable[[Level], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("New from wishes")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._open_level, self._wishes = open_level, dict[str, Value]()
        self.candidates: list[Candidate] = []
        self.game_box, self.form, self.gallery = QComboBox(), OptionsForm(), PictureList("Levels")
        self.game_box.setAccessibleName("Game")
        for name in games_with_generators():
            self.game_box.addItem(title_of(name), name)
        self.game_box.setCurrentIndex(max(0, self.game_box.findData(game)))
        self.gallery.setIconSize(_PICTURE_SIZE)
        self.gallery.setGridSize(_PICTURE_SIZE + QSize(14, 3 * self.fontMetrics().height() + 16))
        self.gallery.setWordWrap(True)
        self.status_label, self.empty_label = label(wrap=True), label(bold=True, wrap=True)
        self.empty_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(self.gallery.viewport()).addWidget(self.empty_label)
        self.progress_bar = QProgressBar(maximum=GALLERY_SIZE, textVisible=False)
        self.progress_bar.setAccessibleName("Levels made")
        self.others_button = QPushButton(autoDefault=False)
        self.like_button = QPushButton(icon("copy"), "&More Like This", autoDefault=False)
        self.open_button = QPushButton(icon("edit"), "&Open in the Editor", autoDefault=False)
        close_button = QPushButton("Close", autoDefault=False)
        self._lay_out(close_button)
        self.job, self._settle_timer = PoolJob(self), QTimer(self, singleShot=True)
        self.job.produced.connect(self._add)
        self.job.ended.connect(self._show_end)
        self._settle_timer.timeout.connect(self._fill)
        self.game_box.activated.connect(lambda: self._fill())
        self.form.edited.connect(self._set_wish)
        self.gallery.currentRowChanged.connect(self._enable_buttons)
        self.gallery.itemActivated.connect(self._open)
        activate_on_enter(self.gallery)
        self.others_button.clicked.connect(self._cancel_or_fill)
        self.like_button.clicked.connect(lambda: self._fill(self._chosen))
        self.open_button.clicked.connect(self._open)
        close_button.clicked.connect(self.reject)
        self.finished.connect(self._stop)
        self.resize(1130, 700)
        self._fill()

    @property
    def _order(self) -> LevelOrder[Any]:
        game = self.game_box.currentData()
        return LevelOrder(game, self._wishes.get(game) or generator_of(game).wishes_type())

    @property
    def _chosen(self) -> Candidate | None:
        row = self.gallery.currentRow()
        return self.candidates[row] if row >= 0 else None

    def _lay_out(self, close_button: QPushButton) -> None:
        column, middle, buttons = QVBoxLayout(side := QWidget()), QHBoxLayout(), QHBoxLayout()
        side.setFixedWidth(14 * self.fontMetrics().height())
        column.setContentsMargins(0, 0, 0, 0)
        for widget in (self.game_box, self.form, self.others_button, self.progress_bar):
            column.addWidget(widget)
        column.addStretch()
        middle.addWidget(side)
        middle.addWidget(self.gallery, 1)
        buttons.addWidget(self.status_label, 1)
        for widget in (self.like_button, self.open_button, close_button):
            buttons.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.addLayout(middle, 1)
        layout.addLayout(buttons)

    def _set_wish(self, name: str, value: Any) -> None:
        self._wishes[self._order.game] = with_option(self._order.wishes, name, value)
        self._settle_timer.start(_SETTLE_MS)
        self._enable_buttons()

    def _fill(self, like: Candidate | None = None) -> None:
        """Fill the gallery anew; with `like`, with that level and variations of it."""
        self._settle_timer.stop()
        order, seed = self._order, secrets.randbelow(1_000_000)

        def work(executor: Executor, progress: Progress) -> Iterator[Candidate]:
            candidates = fill_gallery(order, seed, executor, progress, like)
            return islice(candidates, GALLERY_SIZE - bool(like))

        self.form.show_value(order.wishes)
        self.gallery.clear()
        self.candidates = []
        self.job.start(work)
        if like:
            self._add(like)
        self._show_state(generator_of(order.game).waiting_text(order))

    def _stop(self) -> None:
        self._settle_timer.stop()
        self.job.stop()

    def _cancel_or_fill(self) -> None:
        if self.job.is_running:
            self._stop()
            self._show_state(_HINT if self.candidates else "Cancelled.")
        else:
            self._fill()

    def _add(self, candidate: Candidate) -> None:
        self.candidates.append(candidate)
        self.empty_label.hide()
        level, picture = candidate.level, blank_pixmap(_PICTURE_SIZE)
        image = thumbnail(level, _PICTURE_SIZE * 2, appearance().theme)
        place = QRect(QPoint(), image.size() / 2)
        place.moveCenter(QRect(QPoint(), _PICTURE_SIZE).center())
        with QPainter(picture) as painter:
            painter.drawImage(place, image)
        cover = QIcon(picture)
        cover.addPixmap(picture, QIcon.Mode.Selected)  # or the chosen one would be tinted
        text = f"{level.title}\n{generator_of(level.game).describe(candidate.got)}"
        QListWidgetItem(cover, text, self.gallery).setSizeHint(
            self.gallery.gridSize() - QSize(4, 4)
        )
        self.progress_bar.setValue(len(self.candidates))
        if self.gallery.currentRow() < 0:
            self.gallery.setCurrentRow(0)

    def _show_end(self, why: str) -> None:
        few = (
            "No more were found that differ enough. " if len(self.candidates) < GALLERY_SIZE else ""
        )
        self._show_state(as_sentence(why) if why else few + _HINT)

    def _show_state(self, text: str) -> None:
        is_running = self.job.is_running
        self.status_label.setText(text)
        self.empty_label.setText(text)
        self.empty_label.setVisible(not self.candidates)
        self.progress_bar.setValue(len(self.candidates))
        self.progress_bar.setVisible(is_running)
        self.others_button.setText("&Cancel" if is_running else "&Show Others")
        self.others_button.setIcon(icon("close" if is_running else "dice"))
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        is_stale = self._settle_timer.isActive()  # the levels on show are of the old wishes
        self.open_button.setEnabled(self._chosen is not None)
        self.like_button.setEnabled(self._chosen is not None and not is_stale)

    def _open(self) -> None:
        if chosen := self._chosen:
            self.accept()
            self._open_level(chosen.level)
