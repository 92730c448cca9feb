"""What the lab measures of a game of Corydoras."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from model.corydoras.clears import clearing_swaps
from model.corydoras.level import SIDE, Yard
from model.corydoras.rules import State, View
from model.lab.gauge import Chart, Figure, Finding, Gauge, HeatMap, Notes
from model.lab.tally import Tally

_WAVES = {0: "no clear", 1: "1 wave", 2: "2", 3: "3", 4: "4", 5: "5 to 6", 7: "7 to 9"}
_WAVES |= {10: "10 to 14", 15: "15 to 19", 20: "20 or more"}
_A_LOTTERY = 0.5


class YardGauge(Gauge[Yard, State]):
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
        now, chains = next(states).round, list[tuple[int, int]]()
        best = [(0, 0)] * len(now.points)  # each seat's best move, and its step
        notes.figure("redeals", 0)
        for state in states:
            now, turn = state.round, state.round.last
            assert turn
            chains.append((len(turn.waves), notes.step))
            best[turn.seat] = max(best[turn.seat], (sum(w.points for w in turn.waves), notes.step))
            notes.count("redeals", len(now.redealt))
            for cell in turn.swap:
                notes.spot("swapped", (cell % SIDE, cell // SIDE))
            for cell in (c for wave in turn.waves for clear in wave.clears for c in clear.cells):
                notes.spot("cleared", (cell % SIDE, cell // SIDE))
        notes.figure("turns", now.taken)
        notes.figure("points_a_turn", sum(now.points) / max(1, now.taken))
        for waves, step in chains:
            notes.bar("chains", bisect_right(list(_WAVES), waves) - 1, 1 / len(chains), step)
        if chains:
            notes.figure("waves", sum(waves for waves, _ in chains) / len(chains))
            notes.figure("longest_chain", *max(chains))
        # The move is worth more than all the winner's others, and he would not have won without it.
        seat = now.scores.index(max(now.scores))
        (move, step), others = best[seat], now.scores[:seat] + now.scores[seat + 1 :]
        rest = now.points[seat] - move
        needed = not others or rest * self.level.handicaps[seat] // 100 <= max(others)
        notes.figure("one_move", move > rest and needed, step)

    def findings(self, tally: Tally) -> Iterator[Finding]:
        lottery = tally.figure("one_move", tally.risk).low > _A_LOTTERY
        text = f"A single move decides {tally.figure('one_move')} of games."
        text += " A chain cap would tame that." * (lottery and self.level.chain_cap < 0)
        yield Finding("one-move", "bad" if lottery else "note", text, tally.example("one_move"))
        if tally.figure("waves").count:
            text = f"A turn has {tally.figure('waves')} waves, and a game's longest chain "
            text += f"{tally.figure('longest_chain')}."
            yield Finding("chains", "note", text, tally.example("longest_chain"))
