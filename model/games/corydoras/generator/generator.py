"""Makes a puzzle to order: it deals boards until one has a line of play worth asking for.

The goal is then chosen so that this line is the only solution, and that no shorter one exists.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import get_args

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.core.text import pluralise
from model.design.generator import Facts, Generator, LevelOrder, Wanted
from model.design.recipe import Recipe
from model.games.corydoras.check import FORESEEABLE_WAVES
from model.games.corydoras.clears import Clear
from model.games.corydoras.dealing import quiet_list
from model.games.corydoras.edits import as_puzzle
from model.games.corydoras.generator.wishes import PuzzleWishes, Shape
from model.games.corydoras.level import BOARD_SIZE, GOLD, OFF_BOARD, QUARTER_OPTIONS, CorydorasLevel
from model.games.corydoras.lines_of_play import LineOfPlay, lines_by_length
from model.games.corydoras.preview import preview_swap
from model.games.corydoras.state import PublicState, Turn
from model.games.corydoras.tracking import after_turn

_DEALS = 150  # in one attempt
# Of clearing swaps at a turn. With fewer a puzzle plays itself, and with more it is guesswork.
_MIN_CHOICES, _MAX_CHOICES = 3, 5.5
_MAX_CANDIDATES = 40  # lines of play that are tried on one deal
_MAX_MARKS, _SPARE_TURNS = 6, 2
_ADJECTIVES = "Crooked Knotted Leaning Narrow Ragged Salty Stubborn Sunken Tangled Tarred Twisted"
_NOUNS = "Berth Boom Capstan Cargo Deck Gangway Hatch Hold Jetty Keel Mooring Rigging Slipway"
_QUARTERS: dict[Shape, dict[str, bool]] = {
    "quarter": {},
    "wide": {"top_right": True},
    "tall": {"bottom_left": True},
    "whole": {"top_right": True, "bottom_right": True, "bottom_left": True},
}


class CorydorasGenerator(Generator[CorydorasLevel, PuzzleWishes]):
    wishes_type = PuzzleWishes
    noun = "puzzle"

    def check_order(self, order: LevelOrder[PuzzleWishes]) -> None:
        if order.options.get("seats", 1) != 1:
            raise Refused("a puzzle has one seat")
        if order.options.get("turns", order.wishes.par) < order.wishes.par:
            raise Refused(f"a puzzle of par {order.wishes.par} needs at least as many turns")
        if "goal_points" in order.options:
            raise Refused("the points to reach follow from the board; ask for goal=points")
        if order.options.keys() & QUARTER_OPTIONS.values():
            raise Refused("the quarters are chosen by the wish `board`")
        if order.options.get("handicap_1", 100) != 100:
            raise Refused("a generated puzzle has no handicap")

    def attempt(
        self, order: LevelOrder[PuzzleWishes], recipe: Recipe, progress: Progress
    ) -> tuple[CorydorasLevel, Facts] | None:
        wishes, rng = order.wishes, recipe.details("deals")
        par = wishes.par or min(recipe.style("par", (2, 2, 3, 3, 4)), order.options.get("turns", 9))
        shape = recipe.style("board", get_args(Shape)) if wishes.board == "any" else wishes.board
        has_locks, has_gold = (
            wish == "yes" or (wish == "any" and recipe.style(name, (True, False, False)))
            for name, wish in (("locks", wishes.locked), ("gold", wishes.golden))
        )
        names = recipe.details("title")
        blank = CorydorasLevel(
            title=f"The {names.choice(_ADJECTIVES.split())} {names.choice(_NOUNS.split())}",
            seats=1,
            kinds=6 if par > 3 or wishes.goal == "points" else recipe.choice("kinds", (5, 6)),
            turns=par + _SPARE_TURNS,
            gold=3 if has_gold else 0,
            locks=8 if has_locks else 0,
            chain_cap=3,
        )
        blank = order.with_options(replace(blank, **_QUARTERS[shape]))
        for _ in range(_DEALS):
            for level, line in puzzles_from(dealt(blank, rng), par, wishes.goal, progress):
                got = solution_facts(level, line)
                if all(_meets(getattr(wishes, name), fact) for name, fact in got.items()):
                    goal = {"marks": len(level.marks), "points": level.goal_points}
                    return level, {"par": par, "solutions": 1, "board": shape, **goal, **got}
        return None

    def describe(self, got: Facts) -> str:
        marks, points = int(got["marks"]), int(got["points"])
        goal = pluralise(marks, "ring") if marks else pluralise(points, "point")
        uses = [word for name, word in (("locked", "locks"), ("golden", "gold")) if got[name]]
        return " · ".join([f"Par {got['par']}", goal, *uses])

    def waiting_text(self, order: LevelOrder[PuzzleWishes]) -> str:
        return "Dealing and solving…"

    def features(self, level: CorydorasLevel) -> frozenset[Hashable]:
        return frozenset(each for each in enumerate(level.layout(1)) if each[1] != OFF_BOARD)


def _meets(wish: Wanted, fact: bool) -> bool:
    return wish == "any" or fact == (wish == "yes")


def dealt(blank: CorydorasLevel, rng: Rng) -> CorydorasLevel:
    """Return a level for one with a deal fixed and its entering pieces listed, but no goal yet."""
    return as_puzzle(replace(blank, entering=quiet_list(blank, rng)), rng.next_int())


def puzzles_from(
    level: CorydorasLevel, par: int, goal: str, progress: Progress = no_progress
) -> Iterator[tuple[CorydorasLevel, LineOfPlay]]:
    """Yield the level with each good goal that has this par and one solution, and that solution."""
    layers = []
    for layer in islice(lines_by_length(level, progress), par):
        layers.append(layer)
        if len(layers[0]) < _MIN_CHOICES or len(layer) > _MAX_CHOICES ** len(layers):
            return
    if len(layers) < par:
        return
    lines = [line for layer in layers for line in layer]
    candidates = [max(layers[-1], key=lambda line: line.points)] if goal == "points" else layers[-1]
    for line in islice(filter(_is_good_solution, candidates), _MAX_CANDIDATES):
        others = [other for other in lines if other is not line]
        if goal == "points":
            if line.points > (best := max(other.points for other in others)):
                rounded = line.points // 5 * 5
                yield replace(level, goal_points=rounded if rounded > best else line.points), line
        elif marks := _telling_marks(line, others):
            yield replace(level, marks=tuple(divmod(cell, BOARD_SIZE) for cell in marks)), line


def _is_good_solution(line: LineOfPlay) -> bool:
    """Its chains are short, and in at least one of them a sliding line makes a further clear."""
    lengths = [len(turn.waves) for turn in line.turns]
    return 2 <= max(lengths) <= FORESEEABLE_WAVES


def _telling_marks(line: LineOfPlay, others: Sequence[LineOfPlay]) -> list[int]:
    """Return a few pieces that this line clears and no other does, or none if there are none.

    They begin with those of its last wave, which show the player where it must end.
    """
    earlier = (each for each in others if each.turns == line.turns[:-1])
    before = next((each.trail for each in earlier), None)
    first = {cell: cell for cell, piece in enumerate(line.turns[0].board) if piece != OFF_BOARD}
    *waves, last = (turn := line.turns[-1]).waves
    trail = after_turn(first if before is None else before, turn.swap, waves)
    marks = {trail[cell] for cell in last.clears[0].cells if cell in trail}
    cleared = first.keys() - line.survivors
    rivals = [left for other in others if (left := other.survivors).isdisjoint(marks)]
    while rivals and len(marks) < _MAX_MARKS:
        marks.add(max(sorted(cleared), key=lambda cell: sum(cell in left for left in rivals)))
        if len(fewer := [left for left in rivals if left.isdisjoint(marks)]) == len(rivals):
            return []
        rivals = fewer
    return [] if rivals or len(marks) < 2 else sorted(marks)


def solution_facts(level: CorydorasLevel, line: LineOfPlay) -> dict[str, bool]:
    """Return what a solution depends on, under the names of the wishes."""
    waves = [wave for turn in line.turns for wave in turn.waves]
    cleared = [wave.board[cell] for wave in waves for each in wave.clears for cell in each.cells]
    return {
        "locked": any(
            _foreseen(level, t, t.board) != _foreseen(level, t, t.board.lower()) for t in line.turns
        ),
        "golden": GOLD in cleared,
        "new_pieces": any(
            _foreseen(level, t, t.board) != [wave.clears for wave in t.waves] for t in line.turns
        ),
    }


def _foreseen(level: CorydorasLevel, turn: Turn, board: str) -> list[tuple[Clear, ...]]:
    """Return the clears of each wave that the preview of a turn's swap shows on this board."""
    return [w.clears for w in preview_swap(PublicState(level, board, (0,)), 0, turn.swap).waves]
