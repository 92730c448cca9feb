from editor.lab.pack_dialog import PackLabDialog
from model.games.corydoras.level import CorydorasLevel
from tests.support.duel_levels import arena, quick_unfair_map
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    activate,
    answering_dialogs,
    click,
    press_button,
    press_keys,
)


def test_a_pack_gets_a_row_for_each_level(qtbot, editor, threads_for_workers, tmp_path):
    solo = CorydorasLevel(title="<i>Solo</i>", seats=1, turns=1)
    editor.pack_editor.add_levels([quick_unfair_map(), arena(None, None), solo])
    press_keys("Ctrl+Shift+K")
    press_button(editor.pack_editor, "Run the Lab…")
    activate(qtbot, dialog := editor.findChild(PackLabDialog))
    qtbot.waitUntil(lambda: not dialog.job.is_running, timeout=SOLVER_TIMEOUT_MS)
    rows = [[dialog.table.item(row, column).text() for column in range(4)] for row in range(3)]
    assert rows[0][2].startswith("Unfair: seat 1 wins") and rows[0][3].startswith("Seat 1 wins")
    assert rows[1][1:] == ["0", "–", "It cannot be played: a duel needs both starts."]
    assert rows[2][0] == solo.title and int(rows[2][1]) > 0
    with answering_dialogs(tmp_path / "pack.html", ignoring=PackLabDialog):
        click(dialog.export_button)
    page = (tmp_path / "pack.html").read_text("utf-8")
    assert "&lt;i&gt;Solo" in page and "<i>" not in page and page.count("<img") == 3
    press_button(dialog, "Close")
    editor.pack_editor.level_list.clear()
    editor.pack_editor.reject()
