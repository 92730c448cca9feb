"""Makes the duel's screenshots, how-to-play pictures and Tiled tilesets."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

import resources
from editor.games.duel.field_kinds import field_image
from model.core.game import GAME_MASTER
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.games.duel.bots import StrongBot
from model.games.duel.formats.tiled.exporting import ROLES, TILE_SIZES, tileset_name
from model.games.duel.orders import LegalOrders
from model.games.duel.state import Order
from play.games.duel.order_editing import Plan
from play.games.duel.order_layer import OrderLayer
from play.games.duel.scene import DuelScene
from play.ui.theme import DARK, appearance
from tests.benchmarks.window import pause
from tests.support.duel_levels import arena, shipped_maps
from tests.support.mouse_and_keys import HexMouse, press_keys

GAME = game_named("duel")


def save_screenshots(editor, folder):
    level = shipped_maps()[0]
    appearance().set_theme("dark")
    level_editor = editor.tabs.add(level)
    while not level_editor.live_verdict.is_final:
        pause(200)
    HexMouse(level_editor.canvas).move((-2, 3))
    pause(300)
    editor.grab().save(str(folder / "map.png"))

    def play_until_meeting(seed):
        """Return a bots' match at a round where seat 0 sees both players, or None if none comes."""
        match = Match(GAME, level, [default_seat(0), default_seat(1, "strong")], seed)
        bots = [StrongBot(seed), StrongBot(seed + 1)]
        while match.to_act:
            if all(match.view(0).figures) and min(p.points for p in match.state.players) >= 4:
                return match
            for seat in (0, 1):
                match.act(seat, bots[seat].choose(match.view(seat)))
        return None

    editor.play(next(filter(None, map(play_until_meeting, range(100)))))
    pause(500)
    press_keys("H")
    pause(300)
    editor.grab().save(str(folder / "duel.png"))


def save_help_pictures():
    def state_after(level, *rounds):
        duel = GAME.start(level, 2, 0)
        for first, second in rounds:
            duel = GAME.apply(GAME.apply(duel, 0, first), 1, second)
        return duel

    def save(name, view, order=None):
        scene = DuelScene(DARK)
        scene.show_view(view)
        if order:
            layer = OrderLayer(scene)
            layer.orders, layer.plan = LegalOrders(view), Plan(order)
        if view.seat == GAME_MASTER:
            scene.seek(scene.playback.walk_duration + 520)
        image = QImage(QSize(580, 250), QImage.Format_RGB32)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.Antialiasing)
            scene.render(
                painter, QRectF(image.rect()), QRectF(QPointF(-6.96, -3), QPointF(6.96, 3))
            )
        image.save(str(resources.FOLDER / "help" / f"duel-{name}.png"))

    rocks = [(2, 0), (2, 1), (-3, -1), (-4, 2), (-2, 2), (-5, -1)]
    level = arena((-6, 0), (4, 0), rocks, [(3, -3), (-1, 3)], radius=10, starting_points=2)
    walk = [(Order(((q, 0), (q + 1, 0))), Order()) for q in (-5, -3)]
    save("glow", GAME.view(state_after(level, *walk), 0))
    level = arena((-3, 1), (3, -1), rocks[1:], [(3, -3)], radius=10, starting_points=2)
    save("order", GAME.view(state_after(level), 0), Order(((-2, 0),), (5, -1)))
    level = arena((-4, 2), (3, -2), [(0, 1), (0, -2), (1, -2)], radius=10, starting_points=3)
    save(
        "shot", GAME.view(state_after(level, (Order(shot=(6, -3)), Order(((3, -1),)))), GAME_MASTER)
    )


def save_tilesets():
    for top, (width, height) in TILE_SIZES.items():
        sheet = QImage(width * len(ROLES), height, QImage.Format_ARGB32)
        sheet.fill(0)
        with QPainter(sheet) as painter:
            for number, character in enumerate(ROLES.values()):
                painter.drawImage(
                    number * width, 0, field_image(ord(character), top, QSize(width, height))
                )
        sheet.save(str(resources.FOLDER / "tiles" / tileset_name(top)))
