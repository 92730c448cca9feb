"""What the lab measures in a game of Corydoras."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from model.corydoras.clears import clearing_swaps
from model.corydoras.level import SIDE, Yard
from model.corydoras.rules import State, View
from model.lab.gauge import Chart, Figure, Finding, Gauge, HeatMap, Notes
from model.lab.tally import Tally

# The bars of the chain length chart: the fewest waves that each one counts, and its label.
_WAVES = {0: "no clear", 1: "1 wave", 2: "2", 3: "3", 4: "4", 5: "5 to 6", 7: "7 to 9"}
_WAVES |= {10: "10 to 14", 15: "15 to 19", 20: "20 or more"}
_A_LOTTERY = 0.5  # a level is a lottery if one move decides more than this share of its games


class YardGauge(Gauge[Yard, State]):
    """Measures chain lengths, where pieces swap and clear, and whether one move decides a game."""

    figures = (
        Figure("turns", "Turns"),
        Figure("points_a_turn", "Points a turn", "median"),
        Figure("waves", "Waves a turn"),
        Figure("longest_chain", "Waves of the longest chain", spread=True),
        Figure("one_move", "Games that one move decides", "rate"),
        Figure("redeals", "Quarters dealt again"),
    )
    charts = (Chart("chains", "Chain lengths: share of turns", "share", list(_WAVES.values())),)
    maps = (HeatMap("cleared", "Where pieces clear"), HeatMap("swapped", "Where players swap"))
    score_kind = "median"  # one long chain can outweigh every other game
    takes_turns = True
    lead_in = 1

    def round_of(self, state: State) -> int:
        return state.round.taken // len(state.round.points)

    def standing(self, state: State) -> Sequence[float]:
        return state.round.scores

    def choices(self, view: View, actions: Sequence[Any]) -> int:
        return len(clearing_swaps(view.round.board, view.seat or 0))

    def read(self, states: Iterator[State], notes: Notes) -> None:
        public, chains = next(states).round, list[tuple[int, int]]()
        best_moves = [(0, 0)] * len(public.points)  # each seat's (points, step)
        notes.figure("redeals", 0)
        for state in states:
            public, turn = state.round, state.round.last
            assert turn
            chains.append((len(turn.waves), notes.step))
            best_moves[turn.seat] = max(
                best_moves[turn.seat], (sum(w.points for w in turn.waves), notes.step)
            )
            notes.count("redeals", len(public.redealt))
            for cell in turn.swap:
                notes.spot("swapped", (cell % SIDE, cell // SIDE))
            for cell in (c for wave in turn.waves for clear in wave.clears for c in clear.cells):
                notes.spot("cleared", (cell % SIDE, cell // SIDE))
        notes.figure("turns", public.taken)
        notes.figure("points_a_turn", sum(public.points) / max(1, public.taken))
        for waves, step in chains:
            notes.bar("chains", bisect_right(list(_WAVES), waves) - 1, 1 / len(chains), step)
        if chains:
            notes.figure("waves", sum(waves for waves, _ in chains) / len(chains))
            notes.figure("longest_chain", *max(chains))
        # One move decides a game if it is worth more than all the winner's other moves together,
        # and they would not have won without it.
        seat = public.scores.index(max(public.scores))
        (best_move, step), other_scores = (
            best_moves[seat],
            public.scores[:seat] + public.scores[seat + 1 :],
        )
        rest = public.points[seat] - best_move
        needed = not other_scores or rest * self.level.handicaps[seat] // 100 <= max(other_scores)
        notes.figure("one_move", best_move > rest and needed, step)

    def findings(self, tally: Tally) -> Iterator[Finding]:
        lottery = tally.figure("one_move", tally.risk).low > _A_LOTTERY
        text = f"A single move decides {tally.figure('one_move')} of games."
        if lottery and self.level.chain_cap < 0:
            text += " A chain cap would tame that."
        yield Finding("one-move", "bad" if lottery else "note", text, tally.example("one_move"))
        if tally.figure("waves").count:
            text = f"A turn has {tally.figure('waves')} waves, and a game's longest chain "
            text += f"{tally.figure('longest_chain')}."
            yield Finding("chains", "note", text, tally.example("longest_chain"))
