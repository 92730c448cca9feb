import pypdfium2 as pdfium

from play.printing.dialog import PrintDialog
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    answering_dialogs,
    click,
    press_button,
    press_keys,
)
from tests.support.racetrack_levels import lane, ring


def test_the_pack_window_prints_its_levels_in_their_order(qtbot, editor, tmp_path, request):
    press_keys("Ctrl+Shift+K")
    window = editor.pack_editor
    request.addfinalizer(window.level_list.clear)  # or closing would ask about the pack
    click(window.buttons["Print…"])
    assert "nothing to print" in window.note.text() and not window.findChild(PrintDialog)
    window.add_levels([ring(), lane()])
    click(window.buttons["Move Up"])
    click(window.buttons["Print…"])
    dialog = window.findChild(PrintDialog)
    qtbot.waitUntil(dialog.buttons[0].isEnabled, timeout=SOLVER_TIMEOUT_MS)
    headings = [page.heading for page in dialog.preview.pages]
    assert headings == ["Lane", "Ring", "Racetrack", "Answers"]
    with answering_dialogs(lambda _: None, tmp_path / "pack.pdf"):
        qtbot.wait(50)
        press_button(dialog, "Save as PDF…")
    pdf = pdfium.PdfDocument(tmp_path / "pack.pdf")
    assert len(pdf) == 4 and pdf.get_metadata_value("Title") == "Untitled pack"


def test_all_open_levels_are_added_at_once(editor, request):
    for level in (ring(), lane()):
        editor.tabs.add(level)
    press_keys("Ctrl+Shift+K")
    window = editor.pack_editor
    request.addfinalizer(window.level_list.clear)
    window.add_menu.aboutToShow.emit()
    next(each for each in window.add_menu.actions() if each.text() == "All Open Levels").trigger()
    assert window.pack().levels == (ring(), lane())
