"""The texts that describe a park, its nodes and its visitors."""

from model.games.park.estimate import CapacityEstimate
from model.games.park.level import ROLE_NAMES, Mode, ParkLevel
from model.games.park.state import TICK_SECONDS, Node, ParkState

MODE_NAMES: dict[Mode, str] = {"tour": "Tour", "free": "Free nodes", "growing": "Growing"}
_MAX_NAMES_LISTED = 6


def format_ticks(ticks: float) -> str:
    """Return a duration as m:ss, or from an hour on as h:mm:ss."""
    minutes, seconds = divmod(int(ticks * TICK_SECONDS + 1e-6), 60)
    return (
        f"{minutes}:{seconds:02}"
        if minutes < 60
        else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    )


def describe_level(level: ParkLevel) -> str:
    """Return a short caption for the level: its goal, or its mode and number of targets."""
    if level.goal:
        return f"Goal: {level.goal:,} in {level.goal_minutes} min"
    count = len(level.targets)
    return f"{MODE_NAMES[level.mode]} · {count} target{'' if count == 1 else 's'}"


def describe_capacity(level: ParkLevel, estimate: CapacityEstimate) -> str:
    about = "about " if level.mode == "growing" else ""
    return f"Holds {about}{estimate.capacity:,} visitor{'' if estimate.capacity == 1 else 's'}"


def describe_bottleneck(level: ParkLevel, estimate: CapacityEstimate) -> str:
    if (index := estimate.bottleneck) is None:
        return "No target can be reached."
    flow = estimate.target_flows[index]
    text = f"Bottleneck: {level.targets[index].name}, about {flow:.1f} a minute."
    if estimate.capacity_flow < estimate.target_flows[index]:
        text += f" With so few places, only {estimate.capacity_flow:.1f} get through."
    return text


def node_name(node: Node) -> str:
    return node.target.name if node.target else f"a {ROLE_NAMES[node.role].lower()}"


def _join_names(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_NAMES_LISTED} more" if len(names) > _MAX_NAMES_LISTED else ""
    return ", ".join(names[:_MAX_NAMES_LISTED]) + more


def describe_visitor(run: ParkState, number: int) -> tuple[str, str]:
    """Return the title and the details that the panel shows for a visitor."""
    if (visitor := run.visitors.get(number)) is None:
        return f"Visitor {number + 1}", "Is not in the park now."
    node = None if visitor.node is None else run.nodes[visitor.node]
    idle = run.tick - visitor.start if visitor.doing == "waiting" else 0
    where = f"at {node_name(node)}" if node else "on the spot"
    doing = {
        "walking": f"Going to {node and node_name(node)}.",
        "looking": f"Looking at {node and node_name(node)}.",
        "waiting": f"Waiting {where} for {format_ticks(idle)}.",
        "leaving": "Going to the exit.",
    }[visitor.doing]
    seen = [node_name(run.nodes[each]) for each in run.tour if visitor.seen >> each & 1]
    return f"Visitor {number + 1}", (
        f"{doing}\nHas seen {len(seen)} of {len(run.tour)}"
        f"{': ' if seen else ''}{_join_names(seen)}.\n"
        f"Has waited {format_ticks(visitor.waited + idle)} "
        f"of {format_ticks(run.tick - visitor.admitted)} "
        f"inside, and {format_ticks(visitor.queued)} at the gate."
    )


def describe_node(run: ParkState, number: int) -> tuple[str, str]:
    """Return the title and the details that the panel shows for a node."""
    node, lines = run.nodes[number], []
    if node.target:
        looks = run.target_usage[number].looks
        lines.append(f"Number {run.tour.index(number) + 1} of the tour. Looks so far: {looks:,}.")
    if not node.reachable:
        lines.append("It cannot be reached, so it is not used.")
    elif node.role in ("target", "free"):
        owner = run.owners.get(number)
        lines.append("Nobody owns it." if owner is None else f"Visitor {owner + 1} owns it.")
    return node.target.name if node.target else ROLE_NAMES[node.role], "\n".join(lines)


def describe_warnings(run: ParkState) -> str:
    """Return warnings about unreachable targets and gates, or "" if there are none."""
    skipped = [node_name(run.nodes[each]) for each in run.tour if not run.nodes[each].reachable]
    return " ".join(
        text
        for applies, text in (
            (skipped, f"Out of reach, and skipped: {_join_names(skipped)}."),
            (not run.exits, "No exit can be reached, so nobody can leave."),
            (not run.entrances, "No entrance can be reached."),
        )
        if applies
    )


def headline(run: ParkState) -> str:
    """Return the heading for a finished run's results."""
    won = bool(run.outcome and run.outcome.winners)
    if run.level.goal:
        return "Goal reached!" if won else "Out of time"
    return "The park is closed and empty" if won else "The park has frozen"


def verdict(run: ParkState) -> str:
    """Return how many visitors got through, and in what time."""
    of = f" of {run.level.goal:,}" if run.level.goal else ""
    return f"{run.totals.left:,}{of} through in {format_ticks(run.tick)}"
