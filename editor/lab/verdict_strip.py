"""One line with the bots' verdict on a level, which firms up as they play."""

from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QWidget

from editor.lab.live_verdict import LiveVerdict
from model.core.seats import COLOURS
from model.lab.estimates import estimate_rate
from model.lab.findings import has_many_draws
from model.lab.verdict import Verdict
from play.graphics.drawing import pen
from play.keys.shortcuts import set_hint, with_keys
from play.ui.icons import icon
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import ElidedLabel, label

_ICONS = {"unfair": ("warning", "warning"), "even": ("fine", "good"), "slight": ("fine", "faint")}


class VerdictStrip(QWidget):
    """Shows a `LiveVerdict`, with its switch and a button for Make It Fair."""

    fairness_wanted = Signal()

    def __init__(self, live: LiveVerdict) -> None:
        super().__init__()
        self._live, self._why_unplayable = live, ""
        self.text_label, self._share_bar = ElidedLabel(bold=True), _ShareBar()
        self._icon_label = label()
        self._icon_label.setFixedSize(18, 18)
        self.switch = QCheckBox("Bots play")
        self.switch.setToolTip("Casual bots play the level in the background, whenever you pause")
        self.fair_button = QPushButton(icon("scales"), "Make It Fair…")
        set_hint(self.fair_button, "toolTip", "Search for small edits ({editor.make-fair})")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._icon_label)
        row.addWidget(self.text_label, 1)
        for widget in (self._share_bar, self.switch, self.fair_button):
            row.addWidget(widget)
        self.switch.clicked.connect(live.set_on)
        self.fair_button.clicked.connect(self.fairness_wanted)
        live.changed.connect(self._refresh)
        appearance().changed.connect(self._refresh)
        self._refresh()

    def set_why_unplayable(self, sentence: str) -> None:
        """Say why the level cannot be judged yet, in place of a verdict; or with "", do not."""
        self._why_unplayable = sentence
        self._refresh()

    def _refresh(self) -> None:
        live = self._live
        verdict = live.verdict if live.is_on and not self._why_unplayable else None
        text = self._why_unplayable or self._text()
        self.text_label.setText(text)
        self.text_label.setToolTip(text)
        self.switch.setChecked(live.is_on)
        self.fair_button.setEnabled(not self._why_unplayable)
        self._share_bar.show_verdict(verdict)
        names = _ICONS.get(verdict.kind if verdict else "", ("lab", "faint"))
        self._icon_label.setPixmap(icon(*names).pixmap(18, 18))

    def _text(self) -> str:
        live, verdict = self._live, self._live.verdict
        if not live.is_on:
            return with_keys("The bots are off. {editor.lab} runs the lab.")
        if live.is_too_large:
            return with_keys("It is too large to judge as you draw. {editor.lab} runs the lab.")
        if live.error:
            return f"Bots cannot play it: {live.error}."
        if not verdict:
            return "Bots are playing it…"
        has_draws = has_many_draws(verdict.draws) and verdict.share.count
        draws = f" {verdict.draws.value_text} are draws." if has_draws else ""
        played = f"{verdict.games:,} played{'' if live.is_final else ' so far'}"
        return f"{verdict}{draws} ({played})"


class _ShareBar(QWidget):
    """The seats' shares of the wins, with a notch at an even share and the first's interval."""

    def __init__(self) -> None:
        super().__init__()
        self._verdict: Verdict | None = None
        self.setFixedSize(90, 18)
        self.setToolTip("Each seat's share of the wins. The line is the 95% interval")

    def show_verdict(self, verdict: Verdict | None) -> None:
        self._verdict = verdict
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._verdict and (decided := sum(wins := self._verdict.wins))):
            return
        theme, width, left = appearance().theme, self.width(), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, count in zip(COLOURS, wins, strict=False):
                share = QRectF(left, 3, width * count / decided, 12)
                painter.fillRect(share, with_alpha(theme.seat_colour(colour), 0.6))
                left = share.right()
            first, even = estimate_rate(wins[0], decided), width / len(wins)
            painter.setPen(pen(theme.text, 2))
            painter.drawLine(QLineF(width * first.low, 9, width * first.high, 9))
            painter.setPen(pen(theme.text, 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(even, 0, even, 18))
