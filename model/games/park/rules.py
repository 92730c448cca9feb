"""Starting a run, applying actions to it, and letting time pass (P13, P14)."""

import math

from model.core.errors import Refused
from model.core.game import CLOCK, Outcome
from model.core.rng import Rng
from model.games.park import goals, live_edits
from model.games.park.crowd import CrowdSimulator
from model.games.park.ground import main_router
from model.games.park.level import ROLES, ParkLevel
from model.games.park.sampling import take_sample
from model.games.park.state import TICKS_PER_MINUTE, Action, Node, ParkState


def start(level: ParkLevel, seed: int) -> ParkState:
    """Return the state at tick 0, or raise `Refused` if the park cannot open.

    Nodes are numbered as the level lists them: targets, free nodes, entrances, exits, and then the
    targets' further spots.
    """
    if (router := main_router(level)) is None:
        raise Refused("a park needs ground")
    crowd = CrowdSimulator(
        ParkState(level=level, router=router, seed=seed, rng_state=Rng(seed).next_int())
    )
    run = crowd.run
    run.tour = [crowd.nodes.add_target(target, "level") for target in level.targets]
    for role in ROLES[1:]:
        positions = level.positions(role)
        for position, reachable in zip(positions, router.contains(positions).tolist(), strict=True):
            crowd.nodes.add(Node(role, position, reachable))
    for number, target in enumerate(level.targets):
        for spot in target.more_spots:
            crowd.nodes.add_spot(number, spot, "level")
    if not (run.entrances and run.exits):
        raise Refused("a park needs an entrance, and an exit that can be reached from it")
    take_sample(run)
    return crowd.finish()


def apply(run: ParkState, seat: int, action: Action) -> ParkState:
    """Return the state after the clock's ticks or the player's edit, or raise `Refused`."""
    if run.outcome or seat not in (0, CLOCK) or (seat == CLOCK) != isinstance(action, int):
        raise Refused("the run is over" if run.outcome else "that is not for this seat to do")
    if isinstance(action, int):
        return advance(run, action)
    live_edits.check_edit(run, action)
    crowd = CrowdSimulator(run.mutable_copy())
    live_edits.apply_edit(crowd, action)
    crowd.assign_nodes()
    crowd.run.outcome = _outcome(crowd.run)
    return crowd.finish()


def advance(run: ParkState, ticks: int, stop_at_goal: bool = True) -> ParkState:
    """Return the state `ticks` later, or at the run's end if that comes first.

    Ticks in which nothing is due are skipped, so how they are batched changes nothing. Without
    `stop_at_goal`, the level's goal is ignored.
    """
    crowd, level = CrowdSimulator(run.mutable_copy()), run.level
    run, end, closing = crowd.run, run.tick + ticks, level.closing * TICKS_PER_MINUTE
    while run.tick < end and not run.outcome:
        # Both closing time and a goal's time are whole minutes.
        event_ticks = [
            end,
            *((run.tick // every + 1) * every for every in (run.sample_interval, TICKS_PER_MINUTE)),
        ]
        event_ticks += [heap[0][0] for heap in (run.due, run.reminders) if heap]
        event_ticks += [] if run.closed else [math.ceil(run.next_arrival)]
        run.tick = max(run.tick + 1, min(event_ticks))
        if run.tick >= closing and not run.closed:
            live_edits.close_gates(run)
        crowd.process_due_events()
        crowd.assign_nodes()
        if run.tick % run.sample_interval == 0:
            take_sample(run)
        run.outcome = _outcome(run, stop_at_goal)
    return crowd.finish()


def run_until_empty(run: ParkState) -> ParkState:
    """Continue the run with no more edits, ignoring any goal, until it is empty or frozen."""
    run = run.mutable_copy()
    run.outcome = None
    while not run.outcome and not (run.closed and run.frozen):
        run = advance(run, TICKS_PER_MINUTE, stop_at_goal=False)
    return run


def _outcome(run: ParkState, stop_at_goal: bool = True) -> Outcome | None:
    level, seconds = run.level, (60 * run.tick // TICKS_PER_MINUTE,)
    empty = run.closed and not run.visitors
    if level.goal and stop_at_goal:
        won = goals.is_reached(run)
        over = won or empty or run.tick >= level.goal_minutes * TICKS_PER_MINUTE
    else:
        # With no exit the player may yet add one. With one, a freeze would be for good.
        won, over = empty, empty or (run.closed and run.frozen and bool(run.exits))
    return Outcome((0,) if won else (), (1,), seconds) if over else None
