"""The edits that a player can make to a running park (P11 to P13)."""

from msgspec.structs import replace

from model.core.errors import Refused
from model.games.park.crowd import CrowdSimulator
from model.games.park.level import MAX_NODES, MAX_TARGETS, ParkLevel
from model.games.park.pathfinding import distance
from model.games.park.state import (
    AddNode,
    AddTarget,
    CloseGates,
    LiveEdit,
    MoveNode,
    Node,
    ParkState,
    RemoveNode,
    TargetUsage,
)
from model.geometry.polygons import Position


def check_edit(run: ParkState, edit: LiveEdit) -> None:
    """Raise `Refused` unless the edit is allowed."""
    if isinstance(edit, MoveNode | RemoveNode):
        if edit.node not in run.nodes:
            raise Refused("there is no such node")
        if run.nodes[edit.node].origin == "made":
            raise Refused("the park made that node itself, and will take it away again")
    if isinstance(edit, AddNode | AddTarget) and len(run.nodes) >= MAX_NODES:
        raise Refused(f"a park can have {MAX_NODES:,} nodes at most")
    if isinstance(edit, AddTarget):
        if len(run.tour) >= MAX_TARGETS:
            raise Refused(f"a park can have {MAX_TARGETS:,} targets at most")
        if not 0 <= edit.place <= len(run.tour):
            raise Refused("the tour has no such place")
    if isinstance(edit, CloseGates) and run.closed:
        raise Refused("the gates are closed already")
    if run.level.goal:
        _check_goal_edit(run, edit)


def _check_goal_edit(run: ParkState, edit: LiveEdit) -> None:
    if isinstance(edit, AddNode) and edit.role == "free":
        if run.budget_left <= 0:
            raise Refused("the budget is spent. Move one of your nodes instead")
        position, moved = edit.at, None
    elif isinstance(edit, MoveNode) and run.nodes[edit.node].origin == "added":
        position, moved = edit.to, edit.node
    else:
        raise Refused("for a goal you may only add free nodes, and move those")
    if not run.pathfinder.contains([position])[0]:
        raise Refused("nobody can walk there")
    others = (n for number, n in run.nodes.items() if number != moved and n.origin != "made")
    if any(distance(position, other.at) < run.level.spacing - 1e-3 for other in others):
        raise Refused(f"a node must be {run.level.spacing:g} m from any other")


def close_gates(run: ParkState) -> None:
    """Close the gates and turn the queue away, changing the state in place."""
    run.closed = True
    run.totals.turned_away += run.totals.queueing


def apply_edit(crowd: CrowdSimulator, edit: LiveEdit) -> None:
    """Apply an edit that has passed `check_edit` to the simulator's state, in place."""
    run, nodes, exits = crowd.run, crowd.nodes, _exit_positions(crowd.run)

    def reachable(position: Position) -> bool:
        return bool(run.pathfinder.contains([position])[0])

    run.edit_count += 1
    match edit:
        case CloseGates():
            close_gates(run)
        case AddNode(role, at):
            nodes.add(Node(role, at, reachable(at), "added"))
        case AddTarget(target, place):
            number = nodes.add(Node("target", target.at, reachable(target.at), "added", target))
            run.target_usage[number] = TargetUsage(run.tick)
            run.tour.insert(place, number)
            _shift_tour_progress(run, place, 1)
        case MoveNode(number) | RemoveNode(number):
            owner = run.visitors[run.owners[number]] if number in run.owners else None
            if owner:
                owner = replace(crowd.interrupt(owner), node=None)
                nodes.release(number)
                run.visitors[owner.number] = owner
            node = nodes.remove(number)
            if isinstance(edit, MoveNode):
                moved = node.target and replace(node.target, x=edit.to[0], y=edit.to[1])
                nodes.add(
                    replace(node, at=edit.to, reachable=reachable(edit.to), target=moved), number
                )
                if owner and run.nodes[number].reachable:
                    crowd.send_to_node(owner, number)
            elif node.target:
                _shift_tour_progress(run, run.tour.index(number), -1)
                run.tour.remove(number)
                del run.target_usage[number]
    _replan_visitors(crowd, exits != _exit_positions(run))


def _exit_positions(run: ParkState) -> list[Position]:
    return [run.nodes[number].at for number in run.exits]


def _shift_tour_progress(run: ParkState, index: int, change: int) -> None:
    """Keep visitors who are past a tour index past it, when a target comes or goes there."""
    for visitor in list(run.visitors.values()):
        if visitor.passed > index:
            run.visitors[visitor.number] = replace(visitor, passed=visitor.passed + change)


def _replan_visitors(crowd: CrowdSimulator, exits_changed: bool) -> None:
    """Let waiting visitors choose again after an edit, and reroute leavers if exits changed."""
    run = crowd.run
    run.waiting, run.needing_free_node, run.unwanted_targets = [], [], 0
    for visitor in sorted(run.visitors.values(), key=lambda each: (each.since, each.number)):
        if visitor.doing == "waiting":
            crowd.wait_or_leave(visitor)
        elif visitor.doing == "leaving" and exits_changed:
            # A leaving visitor keeps leaving, even if targets have been added since.
            crowd.send_to_exit(crowd.interrupt(visitor))


def edited_level(run: ParkState) -> ParkLevel:
    """Return the level with the nodes as they are now, except those that the park made."""
    nodes = [node for _, node in sorted(run.nodes.items()) if node.origin != "made"]
    return replace(
        run.level,
        targets=tuple(run.nodes[number].target for number in run.tour),
        free_nodes=tuple(node.at for node in nodes if node.role == "free"),
        entrances=tuple(node.at for node in nodes if node.role == "entrance"),
        exits=tuple(node.at for node in nodes if node.role == "exit"),
    )
