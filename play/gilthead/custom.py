"""The dialog that sets up a custom game, with every setting open (G11)."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from model.dice import Dice
from model.errors import Refused
from model.gilthead import rules
from model.gilthead.level import LEGS, MAX_BLUEPRINTS, MAX_TARGETS, Blueprint, Top, Workshop
from model.gilthead.odds import sizes_of
from model.level import Value
from model.options import with_option
from play.form import Form
from play.gilthead.mix import MixChart
from play.widgets import complain, dialog_buttons, label

_NOT_SETTINGS = ("title", "author", "notes", "tier")


class _Tables(Value, frozen=True):
    """The settings from which all the blueprints of a custom game are made."""

    count: Annotated[int, Meta(title="Tables", ge=1, le=MAX_BLUEPRINTS)]
    height: Annotated[int, Meta(title="Leg height", description="In blocks", ge=3, le=6)]
    top: Annotated[Top, Meta(title="Top")]
    targets: Annotated[
        int, Meta(title="Targets", description="On each table", ge=0, le=MAX_TARGETS)
    ]


class CustomGame(QDialog):
    """Lets the player change a level's options, tables and river before playing it."""

    def __init__(self, parent: QWidget, level: Workshop) -> None:
        super().__init__(parent)
        self.setWindowTitle("A custom game")
        self._level, first = (
            replace(level, title="Custom game", notes="", tier=0),
            level.blueprints[0],
        )
        self._tables = self._as_given = _Tables(
            len(level.blueprints), first.height, first.top, len(first.targets)
        )
        self.tables, self.options, self.mix = Form(), Form(leave_out=_NOT_SETTINGS), MixChart()
        self.tables.show_value(self._tables)
        self.options.show_value(self._level)
        self.mix.show_level(self._level)
        self.tables.edited.connect(self._set_tables)
        self.options.edited.connect(self._set_option)
        self.mix.changed.connect(self._set_mix)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(20)
        grid.addWidget(self.options, 0, 0, 3, 1)
        grid.addWidget(self.tables, 0, 1)
        grid.addWidget(label("The river's mix: drag the bars", faint=True), 1, 1)
        grid.addWidget(self.mix, 2, 1)
        grid.setRowStretch(2, 1)
        grid.addWidget(dialog_buttons(self, "Play"), 3, 0, 1, 2)

    def accept(self) -> None:
        try:
            rules.start(self.level(), 0)
        except Refused as error:
            complain(self, f"It cannot be played yet: {error}.")
        else:
            super().accept()

    def level(self) -> Workshop:
        """Return the level as it is set up. It keeps its blueprints if no table setting changed."""
        self.tables.flush()
        self.options.flush()
        if (tables := self._tables) == self._as_given:
            return self._level
        rng, sizes = Dice(tables.count, tables.height), sorted(sizes_of(self._level)) or [5]

        def blueprint() -> Blueprint:
            targets = (
                (row, rng.choice(range(LEGS)), rng.choice(sizes)) for row in range(tables.targets)
            )
            return Blueprint(tables.height, tables.top, tuple(targets))

        return replace(self._level, blueprints=tuple(blueprint() for _ in range(tables.count)))

    def _set_tables(self, name: str, value: Any) -> None:
        self._tables = with_option(self._tables, name, value)

    def _set_option(self, name: str, value: Any) -> None:
        self._level = with_option(self._level, name, value)
        self.mix.show_level(self._level)

    def _set_mix(self, level: Workshop) -> None:
        self._level = level
