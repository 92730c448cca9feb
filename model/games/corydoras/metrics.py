"""What the lab measures in a game of Corydoras."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from model.core.progress import Progress
from model.games.corydoras.clears import clearing_swaps
from model.games.corydoras.level import BOARD_SIZE, DEALT, OFF_BOARD, CorydorasLevel
from model.games.corydoras.state import CorydorasState, CorydorasView
from model.lab.metrics import ChartSpec, Finding, HeatMapSpec, Measure, Metrics, Recorder
from model.lab.results import RunResults

# The bars of the chain length chart: the fewest waves that each one counts, and its label.
_CHAIN_BUCKETS = {0: "no clear", 1: "1 wave", 2: "2", 3: "3", 4: "4", 5: "5 to 6", 7: "7 to 9"}
_CHAIN_BUCKETS |= {10: "10 to 14", 15: "15 to 19", 20: "20 or more"}
_LOTTERY_RATE = 0.5  # a level is a lottery if one move decides more than this share of its games
_GOAL = Measure("goal_reached", "Games that reach the goal", "rate")
_STUCK = Measure("stuck", "Games that end with no swap left", "rate")
_CellsByStep = list[tuple[int, tuple[int, ...]]]


class CorydorasMetrics(Metrics[CorydorasLevel, CorydorasState]):
    """Measures chain lengths, where pieces swap and clear, and whether one move decides a game."""

    measures: Sequence[Measure] = (
        Measure("turns", "Turns"),
        Measure("points_a_turn", "Points a turn", "median"),
        Measure("waves", "Waves a turn"),
        Measure("longest_chain", "Waves of the longest chain", has_histogram=True),
        Measure("one_move", "Games that one move decides", "rate"),
        Measure("redeals", "Quarters dealt again"),
    )
    charts = (
        ChartSpec(
            "chains", "Chain lengths: share of turns", "share", list(_CHAIN_BUCKETS.values())
        ),
    )
    heat_maps = (
        HeatMapSpec("cleared", "Where pieces clear"),
        HeatMapSpec("swapped", "Where players swap"),
    )
    score_kind = "median"  # one long chain can outweigh every other game
    has_first_mover = True
    lead_in_steps = 1

    def __init__(self, level: CorydorasLevel, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        if level.has_goal:
            self.goal_measure, self.measures = _GOAL.name, (_GOAL, _STUCK, *self.measures)

    def round_of(self, state: CorydorasState) -> int:
        return state.public.taken // len(state.public.points)

    def standings(self, state: CorydorasState) -> Sequence[float]:
        return state.public.scores

    def count_choices(self, view: CorydorasView, actions: Sequence[Any]) -> int:
        return len(clearing_swaps(view.public.board, view.seat or 0))

    def record_game(self, states: Iterator[CorydorasState], recorder: Recorder) -> None:
        public, chains = next(states).public, list[tuple[int, int]]()
        best_moves = [(0, 0)] * len(public.points)  # each seat's (points, step)
        swapped, cleared = _CellsByStep(), _CellsByStep()
        recorder.set_measure("redeals", 0)
        for state in states:
            public, turn = state.public, state.public.last
            assert turn
            chains.append((len(turn.waves), recorder.step))
            best_moves[turn.seat] = max(
                best_moves[turn.seat], (sum(w.points for w in turn.waves), recorder.step)
            )
            recorder.increment("redeals", len(public.redealt))
            swapped.append((recorder.step, turn.swap))
            cleared += [(recorder.step, clear.cells) for w in turn.waves for clear in w.clears]
        _record_cells("swapped", swapped, recorder)
        _record_cells("cleared", cleared, recorder)
        recorder.set_measure("turns", public.taken)
        if self.goal_measure:
            recorder.set_measure(_GOAL.name, public.ending == "goal")
            recorder.set_measure(_STUCK.name, public.ending == "stuck")
        recorder.set_measure("points_a_turn", sum(public.points) / max(1, public.taken))
        for waves, step in chains:
            recorder.add_to_bar(
                "chains", bisect_right(list(_CHAIN_BUCKETS), waves) - 1, 1 / len(chains), step
            )
        if chains:
            recorder.set_measure("waves", sum(waves for waves, _ in chains) / len(chains))
            recorder.set_measure("longest_chain", *max(chains))
        # One move decides a game if it is worth more than all the winner's other moves together,
        # and they would not have won without it.
        seat = public.scores.index(max(public.scores))
        (best_move, step), other_scores = (
            best_moves[seat],
            public.scores[:seat] + public.scores[seat + 1 :],
        )
        rest = public.points[seat] - best_move
        needed = not other_scores or rest * self.level.handicaps[seat] // 100 <= max(other_scores)
        recorder.set_measure("one_move", best_move > rest and needed, step)

    def explain_advantage(self, run: RunResults, seat: int) -> str:
        seats, level = len(run.plan.bots), self.level
        handicaps = level.handicaps[:seats]
        if len(set(handicaps)) > 1:
            scores = np.array([run.sample(f"score_{n + 1}") / handicaps[n] for n in range(seats)])
            scores = scores[:, ~np.isnan(scores[0])]
            without, even = float((scores.argmax(axis=0) == seat).mean()), 1 / seats
            if without - even > (run.verdict.share.value - even) / 2:
                return ""
            return f"the handicaps favour it. Without them it would win about {without:.0%}"
        # With nothing painted, the quarters are mirror images and only the order differs.
        is_blank = set(level.layout(seats)) <= {DEALT, OFF_BOARD}
        return "it moves first" if is_blank and seat == 0 and seats != 3 else ""

    def findings(self, run: RunResults) -> Iterator[Finding]:
        if self.goal_measure:  # one move is meant to decide a puzzle
            text = f"The {run.plan.bots[0]} bot reaches the goal in {run.estimate(_GOAL.name)}"
            if (stuck := run.estimate(_STUCK.name)).value:
                text += f" of games, and is left with no swap that clears in {stuck}."
            else:
                text += " of games."
            yield Finding("goal", "note", text, run.peak_example(_GOAL.name))
            return
        lottery = run.estimate("one_move", run.risk).low > _LOTTERY_RATE
        text = f"A single move decides {run.estimate('one_move')} of games."
        if lottery and self.level.chain_cap < 0:
            text += " A chain cap would tame that."
        yield Finding("one-move", "bad" if lottery else "note", text, run.peak_example("one_move"))
        if run.estimate("waves").count:
            text = f"A turn has {run.estimate('waves')} waves, and a game's longest chain "
            text += f"{run.estimate('longest_chain')}."
            yield Finding("chains", "note", text, run.peak_example("longest_chain"))


def _record_cells(heat_map: str, events: _CellsByStep, recorder: Recorder) -> None:
    """Add each cell to a heat map once, with how often it came and the step of the first time."""
    first_steps = {cell: step for step, cells in reversed(events) for cell in cells}
    for cell, times in Counter(chain.from_iterable(cells for _, cells in events)).items():
        point = cell % BOARD_SIZE, cell // BOARD_SIZE
        recorder.add_heat(heat_map, point, times, first_steps[cell])
