from typing import Annotated

import pytest
from msgspec import Meta
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip

from model.core.level import Value
from play.ui.form import OptionsForm


class Shares(Value, frozen=True):
    whole: Annotated[int, Meta(title="Whole", ge=10, le=200, extra={"unit": "%"})] = 100
    exact: Annotated[float, Meta(title="Exact", ge=10, le=200, extra={"unit": "%"})] = 100.0


@pytest.mark.parametrize("name", ["whole", "exact"])
def test_a_number_shows_its_unit_and_still_refuses_what_is_out_of_range(qtbot, monkeypatch, name):
    tips, edits = [], []
    monkeypatch.setattr(QToolTip, "showText", lambda at, text: tips.append(text))
    qtbot.addWidget(form := OptionsForm())
    form.show_value(Shares())
    form.edited.connect(lambda *edit: edits.append(edit))
    field = form.fields[name]
    assert field.text().endswith("%")
    for typed in ("1500", "150"):
        field.selectAll()
        qtbot.keyClicks(field, typed)
        qtbot.keyClick(field, Qt.Key.Key_Return)
        assert edits == ([(name, 150)] if typed == "150" else [])
    assert set(tips) == {"It must be from 10 to 200."}
