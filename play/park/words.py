"""The texts that describe a park, its nodes and its visitors."""

from model.park.estimate import Estimate
from model.park.level import Mode, Park
from model.park.state import TICK, Node, Run

MODE_NAMES: dict[Mode, str] = {"tour": "Tour", "free": "Free nodes", "growing": "Growing"}
ROLE_NAMES = {"target": "Target", "free": "Free node", "entrance": "Entrance", "exit": "Exit"}
_MOST_NAMED = 6


def clock(ticks: float) -> str:
    """Return a duration as m:ss, or from an hour on as h:mm:ss."""
    minutes, seconds = divmod(int(ticks * TICK + 1e-6), 60)
    return (
        f"{minutes}:{seconds:02}"
        if minutes < 60
        else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    )


def describe(level: Park) -> str:
    """Return a short caption for the level: its goal, or its mode and number of targets."""
    if level.goal:
        return f"Goal: {level.goal:,} in {level.goal_minutes} min"
    count = len(level.targets)
    return f"{MODE_NAMES[level.mode]} · {count} target{'' if count == 1 else 's'}"


def holds(level: Park, estimate: Estimate) -> str:
    about = "about " if level.mode == "growing" else ""
    return f"Holds {about}{estimate.holds:,} visitor{'' if estimate.holds == 1 else 's'}"


def bottleneck(level: Park, estimate: Estimate) -> str:
    if (index := estimate.bottleneck) is None:
        return "No target can be reached."
    text = f"Bottleneck: {level.targets[index].name}, about {estimate.flows[index]:.1f} a minute."
    if estimate.room_flow < estimate.flows[index]:
        text += f" With so few places, only {estimate.room_flow:.1f} get through."
    return text


def name_of(node: Node) -> str:
    return node.target.name if node.target else f"a {ROLE_NAMES[node.role].lower()}"


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def about_visitor(run: Run, number: int) -> tuple[str, str]:
    """Return the title and the details that the panel shows for a visitor."""
    if (visitor := run.visitors.get(number)) is None:
        return f"Visitor {number + 1}", "Is not in the park now."
    node = None if visitor.node is None else run.nodes[visitor.node]
    idle = run.tick - visitor.start if visitor.doing == "waiting" else 0
    doing = {
        "walking": f"Going to {node and name_of(node)}.",
        "looking": f"Looking at {node and name_of(node)}.",
        "waiting": f"Waiting {f'at {name_of(node)}' if node else 'on the spot'} for {clock(idle)}.",
        "leaving": "Going to the exit.",
    }[visitor.doing]
    seen = [name_of(run.nodes[each]) for each in run.tour if visitor.seen >> each & 1]
    return f"Visitor {number + 1}", (
        f"{doing}\nHas seen {len(seen)} of {len(run.tour)}{': ' if seen else ''}{_listed(seen)}.\n"
        f"Has waited {clock(visitor.waited + idle)} of {clock(run.tick - visitor.admitted)} "
        f"inside, and {clock(visitor.queued)} at the gate."
    )


def about_node(run: Run, number: int) -> tuple[str, str]:
    """Return the title and the details that the panel shows for a node."""
    node, lines = run.nodes[number], []
    if node.target:
        looks = run.uses[number].looks
        lines.append(f"Number {run.tour.index(number) + 1} of the tour. Looks so far: {looks:,}.")
    if not node.reachable:
        lines.append("It cannot be reached, so it is not used.")
    elif node.role in ("target", "free"):
        owner = run.owners.get(number)
        lines.append("Nobody owns it." if owner is None else f"Visitor {owner + 1} owns it.")
    return node.target.name if node.target else ROLE_NAMES[node.role], "\n".join(lines)


def troubles(run: Run) -> str:
    """Return warnings about unreachable targets and gates, or "" if there are none."""
    skipped = [name_of(run.nodes[each]) for each in run.tour if not run.nodes[each].reachable]
    return " ".join(
        text
        for applies, text in (
            (skipped, f"Out of reach, and skipped: {_listed(skipped)}."),
            (not run.exits, "No exit can be reached, so nobody can leave."),
            (not run.entrances, "No entrance can be reached."),
        )
        if applies
    )


def headline(run: Run) -> str:
    """Return the heading for a finished run's results."""
    won = bool(run.outcome and run.outcome.winners)
    if run.level.goal:
        return "Goal reached!" if won else "Out of time"
    return "The park is closed and empty" if won else "The park has frozen"


def verdict(run: Run) -> str:
    """Return how many visitors got through, and in what time."""
    of = f" of {run.level.goal:,}" if run.level.goal else ""
    return f"{run.totals.left:,}{of} through in {clock(run.tick)}"
