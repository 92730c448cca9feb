"""The edits that a player can make to a running park (P11, P12)."""

from collections.abc import Sequence

import shapely
from msgspec.structs import replace

from model.core.errors import Refused
from model.games.park import goals, wishes
from model.games.park.crowd import CrowdSimulator
from model.games.park.ground import main_router
from model.games.park.level import MAX_NODES, MAX_SPOTS, MAX_TARGETS, ParkLevel, Target
from model.games.park.outlines import footprint_shape
from model.games.park.state import (
    AddNode,
    AddSpot,
    AddTarget,
    BuyTarget,
    CloseGates,
    LiveEdit,
    MoveNode,
    MoveSpot,
    Node,
    ParkState,
    RemoveNode,
    RemoveSpot,
    SellNode,
    Visitor,
)
from model.games.park.targets import moved_target, shifted, with_spots
from model.geometry.polygons import Position


def check_edit(run: ParkState, edit: LiveEdit) -> None:
    """Raise `Refused` unless the edit is allowed."""
    if not isinstance(edit, AddNode | AddTarget | CloseGates):
        _check_node(run, edit)
    added = len(edit.target.spots) if isinstance(edit, AddTarget) else 1
    if isinstance(edit, AddNode | AddTarget | AddSpot) and len(run.nodes) + added > MAX_NODES:
        raise Refused(f"a park can have {MAX_NODES:,} nodes at most")
    if isinstance(edit, AddTarget):
        if len(run.tour) >= MAX_TARGETS:
            raise Refused(f"a park can have {MAX_TARGETS:,} targets at most")
        if not 0 <= edit.place <= len(run.tour):
            raise Refused("the tour has no such place")
        try:
            replace(layout := edited_level(run), targets=(*layout.targets, edit.target))
        except ValueError as error:
            raise Refused(f"that goes beyond a park's limits: {error}") from None
    if isinstance(edit, CloseGates) and run.closed:
        raise Refused("the gates are closed already")
    if run.level.goal:
        goals.check_goal_edit(run, edit)
    elif isinstance(edit, SellNode):
        raise Refused("nothing is bought or sold in a sandbox")


def _check_node(
    run: ParkState,
    edit: MoveNode | RemoveNode | AddSpot | MoveSpot | RemoveSpot | BuyTarget | SellNode,
) -> None:
    if (node := run.nodes.get(edit.node)) is None:
        raise Refused("there is no such node")
    if node.origin == "made":
        raise Refused("the park made that node itself, and will take it away again")
    if isinstance(edit, AddSpot | BuyTarget) and not node.target:
        raise Refused("that node is not a target")
    if isinstance(edit, MoveNode) and len(edit.spots) not in (0, len(run.spots_of(edit.node))):
        raise Refused("there must be one place for each of the target's spots")
    if isinstance(edit, MoveSpot | RemoveSpot):
        if node.looks_at is None:
            raise Refused("that node is not a viewing spot")
        if isinstance(edit, RemoveSpot) and len(run.spots_of(node.looks_at)) == 1:
            raise Refused("a target needs a viewing spot")
    if isinstance(edit, AddSpot) and len(run.spots_of(edit.node)) >= MAX_SPOTS:
        raise Refused(f"a target can have {MAX_SPOTS} viewing spots at most")
    if isinstance(edit, BuyTarget) and not run.on_offer >> edit.node & 1:
        raise Refused("that target is not on offer")


def close_gates(run: ParkState) -> None:
    """Close the gates and turn the queue away, changing the state in place."""
    run.closed = True
    run.totals.turned_away += run.totals.queueing


def apply_edit(crowd: CrowdSimulator, edit: LiveEdit) -> None:
    """Apply an edit that has passed `check_edit` to the simulator's state, in place.

    Raises `Refused` if a solid attraction has no room there. The state is then spoilt.
    """
    run, nodes, exits = crowd.run, crowd.nodes, _exit_positions(crowd.run)
    run.edit_count += 1
    match edit:
        case CloseGates():
            close_gates(run)
        case AddNode(role, at):
            nodes.add(Node(role, at, nodes.can_reach(at), "added"))
        case AddSpot(number, at):
            nodes.add_spot(number, at, "added")
        case AddTarget(target, place):
            _add_target(crowd, target, place)
        case BuyTarget(number):
            nodes.set_on_offer(number, on_offer=False)
        case SellNode(number) if run.nodes[number].target:
            for spot in run.spots_of(number):
                if run.nodes[spot].origin == "added":
                    nodes.remove(spot)
            nodes.set_on_offer(number, on_offer=True)
        case MoveNode(number, to, places) if run.nodes[number].target:
            _move_target(crowd, number, to, places)
        case MoveNode(number, to) | MoveSpot(number, to):
            _move_node(crowd, number, to)
        case RemoveSpot(number) if run.nodes[number].target:
            # The target's own node must stay, so it takes over the place of the last spot.
            last, owner = _take_out(crowd, run.spots_of(number)[-1])
            _take_out_owner(crowd, number)
            _move_node(crowd, number, last.at)
            _send_back(crowd, owner, number)
        case RemoveNode(number) if run.nodes[number].target:
            _remove_target(crowd, number)
        case RemoveNode(number) | RemoveSpot(number) | SellNode(number):
            _take_out(crowd, number)
    _replan_visitors(crowd, exits != _exit_positions(run))


def _take_out_owner(crowd: CrowdSimulator, number: int) -> int | None:
    """Stop a node's owner where they are, owning nothing. Return their number, if it had one."""
    run = crowd.run
    if (owner := run.owners.get(number)) is not None:
        run.visitors[owner] = replace(crowd.interrupt(run.visitors[owner]), node=None)
        crowd.nodes.release(number)
    return owner


def _take_out(crowd: CrowdSimulator, number: int) -> tuple[Node, int | None]:
    """Remove a node. Return it, and the number of whoever owned it."""
    owner = _take_out_owner(crowd, number)
    return crowd.nodes.remove(number), owner


def _move_node(crowd: CrowdSimulator, number: int, to: Position) -> None:
    """Move one node. If it is a target's own, the attraction stays."""
    (node, owner), nodes = _take_out(crowd, number), crowd.nodes
    if target := node.target:
        target = replace(with_spots(target, [to, *target.more_spots]), auto_spots=False)
    nodes.add(replace(node, at=to, reachable=nodes.can_reach(to), target=target), number)
    _send_back(crowd, owner, number)


def _send_back(crowd: CrowdSimulator, owner: int | None, number: int) -> None:
    """Send a moved node's owner to its new place, if that can be reached (P12)."""
    if owner is not None and crowd.run.nodes[number].reachable:
        crowd.send_to_node(crowd.run.visitors[owner], number)


def _add_target(crowd: CrowdSimulator, target: Target, place: int) -> None:
    run, number = crowd.run, crowd.nodes.add_target(target, "added")
    for spot in target.more_spots:
        crowd.nodes.add_spot(number, spot, "added")
    run.tour.insert(place, number)
    _shift_tour_progress(run, place, 1)
    for visitor in list(run.visitors.values()):
        if wishes.ignores(run, visitor.number, number):
            run.visitors[visitor.number] = replace(visitor, ignored=visitor.ignored | 1 << number)
    _update_ground(crowd, number)


def _move_target(
    crowd: CrowdSimulator, number: int, to: Position, places: Sequence[Position]
) -> None:
    run, nodes, target = crowd.run, crowd.nodes, crowd.run.target(number)
    spots, moved, owners = run.spots_of(number), moved_target(target, to), {}
    if places:
        moved = with_spots(moved, places)
    else:
        dx, dy = to[0] - target.x, to[1] - target.y
        places = [to, *(shifted(run.nodes[spot].at, dx, dy) for spot in spots[1:])]
        moved = replace(moved, auto_spots=False)
    for spot, at in zip(spots, places, strict=True):
        node, owners[spot] = _take_out(crowd, spot)
        own = moved if node.target else None
        nodes.add(replace(node, at=at, reachable=nodes.can_reach(at), target=own), spot)
    _update_ground(crowd, number)
    for spot, owner in owners.items():
        _send_back(crowd, owner, spot)


def _remove_target(crowd: CrowdSimulator, number: int) -> None:
    run = crowd.run
    for spot in run.spots_of(number):
        _take_out(crowd, spot)
    _shift_tour_progress(run, run.tour.index(number), -1)
    run.tour.remove(number)
    del run.target_usage[number]
    run.spots.pop(number, None)
    _update_ground(crowd, None)


def _update_ground(crowd: CrowdSimulator, placed: int | None) -> None:
    """Lay the ground anew after the target `placed` has come or moved, or another has gone (P16).

    Whoever stands where it now is steps aside, and whoever would walk through it goes round.
    """
    run = crowd.run
    if not run.level.solid and run.level.walking != "paths":
        return
    if (router := main_router(edited_level(run), overlapping=run.router.ground)) is None:
        raise Refused("that would leave no ground")
    footprint = shapely.Polygon() if placed is None else footprint_shape(run.target(placed))
    now_reachable = router.contains([node.at for node in run.nodes.values()]).tolist()
    changed = [
        (number, node)
        for (number, node), reachable in zip(run.nodes.items(), now_reachable, strict=True)
        if reachable != node.reachable
    ]
    for _, node in changed:
        is_in_the_way = node.reachable and node.origin != "made" and node.looks_at != placed
        if is_in_the_way and footprint.intersects(shapely.Point(node.at)):
            raise Refused("the attraction would stand on a node. Move that away first")
    crowd.nodes.use_router(router)
    for number, node in changed:
        _take_out(crowd, number)
        if node.origin == "made":
            run.reusable_numbers.append(number)
        else:
            crowd.nodes.add(replace(node, reachable=not node.reachable), number)
    for visitor in list(run.visitors.values()):
        _keep_on_ground(crowd, visitor, footprint)


def _keep_on_ground(crowd: CrowdSimulator, visitor: Visitor, footprint: shapely.Geometry) -> None:
    run, router = crowd.run, crowd.run.router
    walked = visitor.route_walked(run.tick)
    here, ahead = walked[-1], visitor.route[len(walked) - 1 :]
    is_on_ground = router.contains([here])[0]
    if is_on_ground and router.pathfinder.is_clear((here, *ahead)):
        return
    standing = crowd.interrupt(visitor)
    if not is_on_ground:
        if not shapely.dwithin(footprint, shapely.Point(here), 0.01):
            raise Refused("the attraction would cut visitors off from the rest of the park")
        x, y = shapely.shortest_line(router.ground, shapely.Point(here)).coords[0]
        standing = replace(standing, route=((x, y),))
    run.visitors[visitor.number] = standing
    if visitor.doing == "leaving":
        crowd.send_to_exit(standing)
    elif visitor.node is not None:
        crowd.send_to_node(standing, visitor.node)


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
    for visitor in sorted(run.visitors.values(), key=run.turn_of):
        if visitor.is_waiting:
            crowd.wait_or_leave(visitor)
        elif visitor.doing == "leaving" and exits_changed:
            # A leaving visitor keeps leaving, even if targets have been added since.
            crowd.send_to_exit(crowd.interrupt(visitor))


def edited_level(run: ParkState) -> ParkLevel:
    """Return the level with the nodes as they are now, except those that the park made.

    A target that has been bought for a goal is no longer on offer.
    """
    nodes = [node for _, node in sorted(run.nodes.items()) if node.origin != "made"]
    spots: dict[int, list[Position]] = {number: [] for number in run.tour}
    for node in nodes:
        if node.looks_at is not None:
            spots[node.looks_at].append(node.at)

    def edited(number: int) -> Target:
        if (target := run.target(number)).spots != tuple(spots[number]):
            target = replace(with_spots(target, spots[number]), auto_spots=False)
        return replace(target, price=0) if run.level.goal and run.paid_for(number) else target

    return replace(
        run.level,
        targets=tuple(map(edited, run.tour)),
        free_nodes=tuple(node.at for node in nodes if node.role == "free"),
        entrances=tuple(node.at for node in nodes if node.role == "entrance"),
        exits=tuple(node.at for node in nodes if node.role == "exit"),
    )
