"""The page on which an evening's players meet between matches, and which lists their seats."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from model.core.errors import as_sentence, one_line
from model.net.messages import Ready, SetProfile
from play.graphics.image_export import CARD_PICTURE_SIZE
from play.net import text
from play.net.client import Client
from play.net.host import Host
from play.net.host_controls import HostControls
from play.net.level_picture import LevelPicture
from play.net.lobby_seat import LobbySeat
from play.net.profile import ProfileEditor
from play.net.score_table import ScoreTable
from play.ui.widgets import label, scaled_font

_MAX_SEATS = 8


class LobbyPage(QWidget):
    """Shows the level, the series score, the seats and the Ready button. A host gets controls."""

    def __init__(self, client: Client, host: Host | None) -> None:
        super().__init__()
        self._client = client
        self.controls = HostControls(host, client.ticket) if host else None
        self.picture, self.score_table = LevelPicture(), ScoreTable()
        self.score_heading = label("Series score", bold=True)
        self.no_score_label = label("Each match adds points.", faint=True, wrap=True)
        self.heading = label("Calling the host…", 1.7, bold=True, wrap=True)
        self.caption, self.description = label(faint=True, wrap=True), label(wrap=True)
        self.rows = [LobbySeat(seat, client, self.controls) for seat in range(_MAX_SEATS)]
        self.profile, self.ready_button = ProfileEditor(), QPushButton("I Am Ready")
        self.ready_button.setCheckable(True)
        self.ready_button.setFont(scaled_font(self.font(), 1.15, bold=True))
        self.ready_button.setMinimumSize(CARD_PICTURE_SIZE.width() + 2, 36)
        self.ready_button.clicked.connect(lambda on: client.send(Ready(on)))
        self.profile.changed.connect(self._send_profile)
        self._side, self._profile_row = self._make_side_column(), QWidget()
        profile_layout = QHBoxLayout(self._profile_row)
        profile_layout.setContentsMargins(0, 0, 0, 0)
        profile_layout.addWidget(label("You"))
        profile_layout.addWidget(self.profile, 1)
        layout, columns, right = QVBoxLayout(self), QHBoxLayout(), QVBoxLayout()
        layout.setContentsMargins(18, 14, 10, 10)
        columns.setSpacing(18)
        right.setSpacing(6)
        columns.addWidget(self._side)
        columns.addLayout(right, 1)
        right.addWidget(self._make_seats_column(), 1)
        right.addWidget(self.ready_button)
        layout.addLayout(columns, 1)
        layout.addWidget(self._profile_row)
        for widget in (self._side, *self.rows, self._profile_row, self.ready_button):
            widget.hide()
        if self.controls:
            self.controls.refresh()
        self.setFocusProxy(self.ready_button)
        client.changed.connect(self._refresh)

    def _make_side_column(self) -> QWidget:
        side, buttons, heading = QWidget(), QHBoxLayout(), QHBoxLayout()
        side.setFixedWidth(CARD_PICTURE_SIZE.width() + 2)
        layout = QVBoxLayout(side)
        layout.setContentsMargins(0, 0, 0, 0)
        heading.addWidget(self.score_heading, 1)
        if controls := self.controls:
            buttons.addWidget(controls.choose_button, 1)
            buttons.addWidget(controls.skip_button)
            heading.addWidget(controls.clear_button)
            for button in (controls.skip_button, controls.clear_button):
                button.setFixedWidth(self.fontMetrics().horizontalAdvance(button.text()) + 24)
        layout.addWidget(self.picture)
        layout.addLayout(buttons)
        layout.addSpacing(6)
        layout.addLayout(heading)
        layout.addWidget(self.no_score_label)
        layout.addWidget(self.score_table, 1)
        return side

    def _make_seats_column(self) -> QScrollArea:
        """Return the column of the title, the terms and the seats, which scrolls if it must."""
        area, layout = QScrollArea(widgetResizable=True), QVBoxLayout(column := QWidget())
        area.setFrameShape(QFrame.Shape.NoFrame)
        layout.setContentsMargins(0, 0, 4, 0)
        layout.setSpacing(5)
        for widget in (self.heading, self.caption, self.description):
            widget.setMinimumWidth(1)  # or one very long word would widen the column
            layout.addWidget(widget)
        if self.controls:
            layout.addWidget(self.controls)
        layout.addSpacing(4)
        for row in self.rows:
            layout.addWidget(row)
        if self.controls:
            layout.addLayout(last_row := QHBoxLayout())
            last_row.addStretch()
            last_row.addWidget(self.controls.remove_watchers_button)
        layout.addStretch()
        area.setWidget(column)
        return area

    def _send_profile(self) -> None:
        self._client.guest = self.profile.guest()
        self._client.send(SetProfile(self._client.guest))

    def _refresh(self) -> None:
        client = self._client
        level, lobby, evening = client.level, client.lobby, client.evening
        if not (level and lobby):
            if client.end_reason:
                self.heading.setText("You could not join")
                self.description.setText(as_sentence(client.end_reason))
            return
        self.heading.setText(one_line(level.title)[:80])
        self.caption.setText(text.level_caption(client))
        self.description.setText(text.lobby_description(client, self.controls is not None))
        self._side.show()
        self.picture.show_level(level)
        self.score_table.show_scores(evening.scores if evening else ())
        self.score_heading.setVisible(evening is not None)
        self.no_score_label.setVisible(evening is not None and not evening.scores)
        for seat, row in enumerate(self.rows):
            row.setVisible(seat < len(lobby.places))
            if seat < len(lobby.places):
                row.refresh()
        if self.controls:
            self.controls.refresh()
        is_open = not (lobby.playing or client.has_ended)
        is_ready = lobby.yours is not None and lobby.places[lobby.yours].ready
        self._profile_row.setVisible(is_open)
        self.ready_button.setVisible(is_open and lobby.yours is not None)
        self.ready_button.setChecked(is_ready)
