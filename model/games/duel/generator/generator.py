"""Makes a map to order. Bots play an asymmetric one, and its lights are moved until it is fair."""

from collections.abc import Hashable, Iterator, Sequence
from typing import get_args

from model.core.bots import CASUAL
from model.core.errors import Refused
from model.core.progress import Progress
from model.core.rng import Rng
from model.core.text import pluralise
from model.design.fair_search import FairSearch
from model.design.generator import Facts, Generator, LevelOrder
from model.design.recipe import Recipe
from model.design.referee import Referee
from model.games.duel.balancer import DuelBalancer
from model.games.duel.generator.layout import MapLayout, Turn, half_turn, mirror, sixth_turn
from model.games.duel.generator.motifs import outline_fields
from model.games.duel.generator.wishes import MIN_RADIUS, MapWishes, Outline, Style
from model.games.duel.grid import LIGHT, OBSTACLE
from model.games.duel.level import DuelLevel
from model.games.duel.survey import steps_from
from model.lab.verdict import Verdict

# The usual range of each style's cover, in percent.
_COVERS = {
    "ruins": (17, 24),
    "rings": (19, 26),
    "caves": (22, 32),
    "stones": (12, 17),
    "halls": (18, 25),
}
_MAX_COVER_MISS = 3  # points
_FAIR, _FAIR_GAMES, _FAIR_SECONDS = 0.03, 800, 20  # of an asymmetric map's search
_ADJECTIVES = (
    "Ashen Black Broken Cold Drowned Forgotten Hollow Moonless Pale Silent Sunken Whispering"
)
_PLACES = {
    "ruins": "Abbey Bastion Citadel Keep Priory Ruins",
    "rings": "Arena Circles Labyrinth Rings Rotunda Wheel",
    "caves": "Caverns Crags Deeps Grotto Quarry Warren",
    "stones": "Barrows Cairns Heath Henge Moor Stones",
    "halls": "Archive Cloisters Crypt Galleries Halls Vaults",
}


class DuelGenerator(Generator[DuelLevel, MapWishes]):
    wishes_type = MapWishes
    noun = "map"

    def check_order(self, order: LevelOrder[MapWishes]) -> None:
        radius, lights = order.wishes.radius, order.wishes.lights
        if 0 < radius < MIN_RADIUS:
            raise Refused(f"radius must be {MIN_RADIUS} or more")
        if radius and lights > (most := 3 * radius * (radius + 1) // 2 - 6):
            raise Refused(f"a map of radius {radius} has room for {most} lights at most")

    def attempt(
        self, order: LevelOrder[MapWishes], recipe: Recipe, progress: Progress
    ) -> tuple[DuelLevel, Facts] | None:
        wishes = order.wishes
        radius = wishes.radius or max(
            recipe.style("radius", (6, 7, 7, 8, 8, 9)), round((2.2 * wishes.lights) ** 0.5)
        )
        choose = recipe.style if recipe.attempt < 10 else recipe.choice  # not all suit a small map
        style = wishes.style if wishes.style != "any" else choose("style", get_args(Style))
        outline = wishes.outline
        if outline == "any":
            outline = "hexagon" if wishes.radius else recipe.style("outline", get_args(Outline))
        fields = outline_fields(outline, radius)
        cover = wishes.cover or recipe.number("cover", *_COVERS[style])
        lights = wishes.lights or max(3, round(len(fields) / recipe.number("lights", 14, 20)))
        symmetry, turns = _symmetry(wishes, outline, radius, recipe)

        layout = MapLayout(fields, radius, turns)
        layout.add_rocks(style, round(len(fields) * cover / 100), recipe)
        got_cover = 100 * layout.count(OBSTACLE) / len(fields)
        if wishes.cover and abs(got_cover - cover) > max(_MAX_COVER_MISS, 250 / len(fields)):
            return None
        rng = recipe.details("pieces")
        if not (layout.add_starts(rng) and layout.add_lights(lights, rng)):
            return None
        level = DuelLevel(
            title=f"{rng.choice(_ADJECTIVES.split())} {rng.choice(_PLACES[style].split())}",
            round_limit=max(150, 25 * radius),
            fields=tuple(layout.grid().runs()),
        )
        level = order.with_options(level)
        fair = level if turns else _made_fair(level, rng, progress)
        if fair is None:
            return None
        got: Facts = {"radius": radius, "cover": round(got_cover), "lights": lights}
        return fair, got | {"symmetry": symmetry, "style": style, "outline": outline}

    def describe(self, got: Facts) -> str:
        lights = pluralise(int(got["lights"]), "light")
        return f"radius {got['radius']}, {got['cover']}% rock, {lights}, {got['symmetry']}"

    def waiting_text(self, order: LevelOrder[MapWishes]) -> str:
        if order.wishes.symmetry != "asymmetric":
            return super().waiting_text(order)
        return "Bots play each map until its lights lie fairly, so the maps come slowly."

    def features(self, level: DuelLevel) -> frozenset[Hashable]:
        grid = level.grid
        return frozenset(
            (code, q, r)
            for code in (OBSTACLE, LIGHT)
            for q, r in grid.box.fields_where(grid.codes == code).tolist()
        )


def _symmetry(
    wishes: MapWishes, outline: Outline, radius: int, recipe: Recipe
) -> tuple[str, Sequence[Turn]]:
    """Return the name of the map's symmetry, and the turns that its rocks have."""
    if (name := wishes.symmetry) == "asymmetric":
        return name, ()
    if name == "symmetric":
        name = recipe.style("symmetry", ("turned", "turned", "mirrored"))
    choices: list[Sequence[Turn]] = [[half_turn if name == "turned" else mirror]] * 2
    if radius >= 6:  # a richer symmetry leaves a small map too few ways to be
        is_regular = outline in ("hexagon", "star") and name == "turned"
        choices.append([half_turn, sixth_turn] if is_regular else [*choices[0], mirror, half_turn])
    return name, recipe.choice("turns", choices)


class _LightMover(DuelBalancer):
    """Moves lights. It never changes how many there are, or leaves a start with few near it."""

    def proposals(
        self, level: DuelLevel, verdict: Verdict, kind: str, rng: Rng
    ) -> Iterator[DuelLevel]:
        count = (level.grid.codes == LIGHT).sum()
        for edited in super().proposals(level, verdict, kind, rng):
            grid, lights = edited.grid, edited.grid.codes == LIGHT
            one, two = (steps_from(grid.box, grid.free, at)[lights] for at in grid.starts if at)
            is_shared = min((one <= two).sum(), (two <= one).sum()) >= count // 3
            yield edited if lights.sum() == count and is_shared else level


def _made_fair(level: DuelLevel, rng: Rng, progress: Progress) -> DuelLevel | None:
    balancer = _LightMover()
    referee = Referee(balancer, (CASUAL, CASUAL), rng.next_int(), None, lambda: progress(0))
    if referee.verdicts([level], 60)[0].excess > 0.2:  # another attempt will be nearer
        return None
    search = FairSearch(balancer, referee, level, level.grid.codes.size, _FAIR, _FAIR_GAMES)
    fair, verdict = search.follow(("lights",), rng, _FAIR_SECONDS)
    assert isinstance(fair, DuelLevel)
    return fair if verdict.excess <= _FAIR else None
