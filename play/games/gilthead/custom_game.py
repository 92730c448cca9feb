"""The dialog that sets up a custom game, in which every setting can be changed (G11)."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from model.core.errors import Refused
from model.core.level import Value
from model.core.options import with_option
from model.core.rng import Rng
from model.games.gilthead import rules
from model.games.gilthead.edits import without_commission
from model.games.gilthead.level import (
    LEGS,
    MAX_BLUEPRINTS,
    MAX_TARGETS,
    Blueprint,
    GiltheadLevel,
    Top,
)
from model.games.gilthead.odds import available_sizes
from play.games.gilthead.mix_chart import MixChart
from play.ui.form import OptionsForm
from play.ui.widgets import dialog_buttons, label, show_error

_HIDDEN_OPTIONS = ("title", "author", "notes", "tier", "goal_rating", "goal_score")


class _TableSettings(Value, frozen=True):
    """The settings from which all the blueprints of a custom game are made."""

    count: Annotated[int, Meta(title="Tables", ge=1, le=MAX_BLUEPRINTS)]
    height: Annotated[int, Meta(title="Leg height", ge=3, le=6, extra={"unit": " blocks"})]
    top: Annotated[Top, Meta(title="Top")]
    targets: Annotated[
        int, Meta(title="Targets", description="On each table", ge=0, le=MAX_TARGETS)
    ]


class CustomGameDialog(QDialog):
    """Lets the player change a level's options, tables and river before playing it."""

    def __init__(self, parent: QWidget, level: GiltheadLevel) -> None:
        super().__init__(parent)
        self.setWindowTitle("A custom game")
        self._level = replace(without_commission(level), title="Custom game", notes="", tier=0)
        first = level.blueprints[0]
        self._table_settings = self._initial_table_settings = _TableSettings(
            len(level.blueprints), first.height, first.top, len(first.targets)
        )
        self.tables_form = OptionsForm()
        self.options_form = OptionsForm(leave_out=_HIDDEN_OPTIONS)
        self.mix_chart = MixChart()
        self.tables_form.show_value(self._table_settings)
        self.options_form.show_value(self._level)
        self.mix_chart.show_level(self._level)
        self.tables_form.edited.connect(self._set_table_setting)
        self.options_form.edited.connect(self._set_option)
        self.mix_chart.mix_changed.connect(self._set_mix)
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(20)
        grid.addWidget(self.options_form, 0, 0, 3, 1)
        grid.addWidget(self.tables_form, 0, 1)
        grid.addWidget(label("The river's mix: drag the bars", faint=True), 1, 1)
        grid.addWidget(self.mix_chart, 2, 1)
        grid.setRowStretch(2, 1)
        grid.addWidget(dialog_buttons(self, "Play"), 3, 0, 1, 2)

    def accept(self) -> None:
        try:
            rules.start(self.level(), 0)
        except Refused as error:
            show_error(self, f"It cannot be played yet: {error}.")
        else:
            super().accept()

    def level(self) -> GiltheadLevel:
        """Return the level as it is set up. It keeps its blueprints if no table setting changed."""
        self.tables_form.commit_typing()
        self.options_form.commit_typing()
        if (tables := self._table_settings) == self._initial_table_settings:
            return self._level
        rng, sizes = Rng(tables.count, tables.height), sorted(available_sizes(self._level)) or [5]

        first = self._level.blueprints[0]  # its own pass and par hold for as long as its top does
        own = first.pass_and_par_for(tables.height) if tables.top == first.top else (0, 0)

        def blueprint() -> Blueprint:
            targets = (
                (row, rng.choice(range(LEGS)), rng.choice(sizes)) for row in range(tables.targets)
            )
            return Blueprint(tables.height, tables.top, tuple(targets), *own)

        return replace(self._level, blueprints=tuple(blueprint() for _ in range(tables.count)))

    def _set_table_setting(self, name: str, value: Any) -> None:
        self._table_settings = with_option(self._table_settings, name, value)

    def _set_option(self, name: str, value: Any) -> None:
        self._level = with_option(self._level, name, value)
        self.mix_chart.show_level(self._level)

    def _set_mix(self, level: GiltheadLevel) -> None:
        self._level = level
