from typing import Annotated, Literal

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


class Everything(Shares, frozen=True):
    on: Annotated[bool, Meta(title="On")] = True
    side: Annotated[Literal["left", "right"], Meta(title="Side")] = "left"
    name: Annotated[str, Meta(title="Name", max_length=9)] = "Ann"


def test_mixed_fields_say_so_and_report_nothing_until_they_are_edited(qtbot):
    qtbot.addWidget(form := OptionsForm())
    edits, mixed = [], Everything.__struct_fields__
    form.edited.connect(lambda *edit: edits.append(edit))
    for _ in range(2):
        form.show_value(Everything(), mixed)
    whole, exact, on, side, name = form.fields.values()
    assert {whole.text(), exact.text(), side.placeholderText(), name.placeholderText()} == {"Mixed"}
    assert (on.checkState(), side.currentText(), name.text()) == (Qt.PartiallyChecked, "", "")
    form.commit_typing()
    assert edits == []
    qtbot.keyClick(whole, Qt.Key_Down)
    exact.selectAll()
    qtbot.keyClicks(exact, "100\r")  # the first one's value, which the others lack
    on.click()
    qtbot.keyClick(side, Qt.Key_Down)
    assert edits == [("whole", 99), ("exact", 100), ("on", True), ("side", "left")]
    form.show_value(Everything(10, 10, False))
    assert (whole.text(), exact.text(), name.placeholderText()) == ("10%", "10.00%", "")
    assert not on.isTristate() and not on.isChecked()


class Lengths(Value, frozen=True):
    steps: Annotated[int, Meta(title="Steps", ge=1, le=9, extra={"unit": " steps"})] = 1
    wait: Annotated[float, Meta(title="Wait", ge=0, le=9, extra={"unit": " s"})] = 1.0


def test_one_of_a_unit_is_not_plural(qtbot):
    qtbot.addWidget(form := OptionsForm())
    form.show_value(Lengths())
    steps, wait = form.fields.values()
    assert (steps.text(), wait.text()) == ("1 step", "1.00 s")
    qtbot.keyClick(steps, Qt.Key_Up)
    assert steps.text() == "2 steps"
    form.show_value(Lengths())
    assert steps.text() == "1 step"
