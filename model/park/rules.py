"""Starting a run, applying actions to it, and letting time pass (P13, P14)."""

import math

from model.dice import Dice
from model.errors import Refused
from model.game import CLOCK, Outcome
from model.park import editing
from model.park.crowd import Crowd
from model.park.ground import main_piece
from model.park.level import ROLES, Park
from model.park.state import MINUTE, Action, Node, Run, Use
from model.park.tally import take_sample


def start(level: Park, seed: int) -> Run:
    """Return the state at tick 0, or raise `Refused` if the park cannot open.

    Nodes are numbered as the level lists them: targets, free nodes, entrances, exits.
    """
    if (piece := main_piece(level)) is None:
        raise Refused("a park needs ground")
    crowd = Crowd(Run(level=level, piece=piece, seed=seed, dice=Dice(seed).roll()))
    run = crowd.run
    for role in ROLES:
        positions = level.spots(role)
        for number, reachable in enumerate(run.ways.holds(positions).tolist()):
            target = level.targets[number] if role == "target" else None
            crowd.nodes.put(Node(role, positions[number], reachable, target=target))
    if not (run.entrances and run.exits):
        raise Refused("a park needs an entrance, and an exit that can be reached from it")
    run.tour = list(range(len(level.targets)))
    run.uses = dict.fromkeys(run.tour, Use(0))
    take_sample(run)
    return crowd.done()


def apply(run: Run, seat: int, action: Action) -> Run:
    """Return the state after the clock's ticks or the player's edit, or raise `Refused`."""
    if run.outcome or seat not in (0, CLOCK) or (seat == CLOCK) != isinstance(action, int):
        raise Refused("the run is over" if run.outcome else "that is not for this seat to do")
    if isinstance(action, int):
        return advance(run, action)
    editing.judge(run, action)
    crowd = Crowd(run.fork())
    editing.make(crowd, action)
    crowd.settle()
    crowd.run.outcome = _outcome(crowd.run)
    return crowd.done()


def advance(run: Run, ticks: int, stop_at_goal: bool = True) -> Run:
    """Return the state `ticks` later, or at the run's end if that comes first.

    Ticks in which nothing is due are skipped, so how they are batched changes nothing. Without
    `stop_at_goal`, the level's goal is ignored.
    """
    crowd, level = Crowd(run.fork()), run.level
    run, end, closing = crowd.run, run.tick + ticks, level.closing * MINUTE
    while run.tick < end and not run.outcome:
        # Both closing time and a goal's time are whole minutes.
        event_ticks = [
            end,
            *((run.tick // every + 1) * every for every in (run.sample_every, MINUTE)),
        ]
        event_ticks += [run.due[0][0]] if run.due else []
        event_ticks += [] if run.closed else [math.ceil(run.next_arrival)]
        run.tick = max(run.tick + 1, min(event_ticks))
        if run.tick >= closing and not run.closed:
            editing.close(run)
        crowd.move_on()
        crowd.settle()
        if run.tick % run.sample_every == 0:
            take_sample(run)
        run.outcome = _outcome(run, stop_at_goal)
    return crowd.done()


def emptied(run: Run) -> Run:
    """Continue the run with no more edits, ignoring any goal, until it is empty or frozen."""
    run = run.fork()
    run.outcome = None
    while not run.outcome and not (run.closed and run.frozen):
        run = advance(run, MINUTE, stop_at_goal=False)
    return run


def _outcome(run: Run, stop_at_goal: bool = True) -> Outcome | None:
    level, seconds = run.level, (60 * run.tick // MINUTE,)
    empty = run.closed and not run.visitors
    if level.goal and stop_at_goal:
        won = run.totals.left >= level.goal
        over = won or empty or run.tick >= level.goal_minutes * MINUTE
    else:
        # With no exit the player may yet add one. With one, a freeze would be for good.
        won, over = empty, empty or (run.closed and run.frozen and bool(run.exits))
    return Outcome((0,) if won else (), (1,), seconds) if over else None
