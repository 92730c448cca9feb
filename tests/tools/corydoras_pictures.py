"""Makes Corydoras's screenshots and how-to-play pictures."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import resources
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.games.corydoras import rules
from model.games.corydoras.clears import clearing_swaps
from model.games.corydoras.preview import preview_swap
from model.games.corydoras.state import swap_to_action
from play.games.corydoras.pieces import cell_centre
from tests.benchmarks.window import pause
from tests.support.corydoras_levels import shipped_corydoras_levels, shipped_puzzle
from tests.support.mouse_and_keys import Mouse


def save_pictures(editor, folder):
    def find_example(seed):
        """Return a match and a first move that shows two clears, or None if this seed has none.

        The first is a row clear that crosses into the next quarter.
        """
        match = Match(game_named("corydoras"), level, seats, seed)
        for action in map(swap_to_action, clearing_swaps(match.state.public.board, 0)):
            clears = rules.apply(match.state, 0, action).public.last.waves[0].clears
            in_view = all(cell < 40 for clear in clears for cell in clear.cells)
            if len(clears) == 2 and clears[0].neighbour and in_view:
                return match, action
        return None

    level, seats = (
        shipped_corydoras_levels()[0],
        [default_seat(n, "casual" if n else None) for n in range(4)],
    )
    match, action = next(filter(None, map(find_example, range(5000))))
    editor.play(match)
    pause(300)
    board, swaps = editor.page.board, clearing_swaps(match.state.public.board, 0)
    previews = [preview_swap(match.state.public, 0, swap) for swap in swaps]
    held = max(previews, key=lambda each: (len(each.waves) == 2, each.points)).swap
    mouse = Mouse(board.canvas)
    mouse.click(cell_centre(held[0]).toTuple())
    mouse.move(cell_centre(held[1]).toTuple())
    pause(200)
    editor.grab().save(str(folder / "corydoras.png"))
    board.canvas.let_go()
    editor.page.controller.act(action)
    board.animation.pause()
    for item in board.scene.items():  # pixmaps cached for the screen do not suit a picture
        item.setCacheMode(item.CacheMode.NoCache)
    for name, time in (("clear", 400), ("slide", 830)):
        board.animation.setCurrentTime(time)
        image = QImage(580, 264, QImage.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.Antialiasing)
            board.scene.render(painter, QRectF(image.rect()), QRectF(-1.12, -1.12, 11.24, 5.12))
        image.save(str(resources.FOLDER / "help" / f"corydoras-{name}.png"))
    editor.leave_match()
    level_editor = editor.tabs.add(shipped_puzzle("Dry Dock"))
    pause(1000)
    editor.grab().save(str(folder / "corydoras-editor.png"))
    editor.tabs.remove(level_editor)
