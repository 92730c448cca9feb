"""The texts that describe a park, its nodes and its visitors."""

from model.core.errors import one_line
from model.core.medals import MEDALS
from model.core.text import format_duration, pluralise
from model.games.park.estimate import CapacityEstimate
from model.games.park.goals import best_satisfaction, roles_for_sale
from model.games.park.level import ROLE_NAMES, Mode, ParkLevel
from model.games.park.live_edits import edited_level
from model.games.park.medals import ParkMedals, mean_wait
from model.games.park.state import TICK_SECONDS, ParkState
from model.games.park.stats import target_stats
from model.games.park.wishes import members

MODE_NAMES: dict[Mode, str] = {"tour": "Tour", "free": "Free nodes", "growing": "Growing"}
_MAX_NAMES_LISTED = 6


def format_ticks(ticks: float) -> str:
    """Return a duration as m:ss, or from an hour on as h:mm:ss."""
    return format_duration(int(ticks * TICK_SECONDS + 1e-6))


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
        return (
            "No target is open."
            if any(map(level.is_on_offer, level.targets))
            else "No target can be reached."
        )
    if level.mode == "free" and not estimate.capacity:
        return "Each free node lets one visitor in."
    flow = estimate.target_flows[index]
    text = f"Bottleneck: {level.targets[index].name}, about {flow:.1f} a minute."
    if 0 < round(estimate.capacity_flow, 1) < round(flow, 1):
        text += f" With so few places, only {estimate.capacity_flow:.1f} get through."
    if estimate.flow > 1.1 * estimate.full_flow:
        text += f" In a crowd {estimate.flow:.1f} get through, since some give up."
    return text


def describe_budget(run: ParkState) -> str:
    level = run.level
    if not level.spot_price and not any(target.price for target in level.targets):
        return f"{run.budget_left} of {level.budget} free nodes left to place"
    prices = {"free": "A free node costs 1.", "spot": f"A viewing spot costs {level.spot_price}."}
    sentences = [f"{run.budget_left} of {pluralise(level.budget, 'coin')} left."]
    sentences += [prices[role] for role in roles_for_sale(level)]
    if run.on_offer:
        best = best_satisfaction(edited_level(run))
        sentences.append(
            f"Click a plot to buy it; as built, satisfaction can reach about {best:.0%}."
        )
    return " ".join(sentences)


def describe_goal(level: ParkLevel) -> str:
    """Return what a goal asks for besides its visitors: satisfaction, and the medals' times."""
    times = (
        f"{m.title()} {format_duration(ParkMedals().threshold(level, m))}" for m in MEDALS[::-1]
    )
    lines = [" · ".join(times)] if level.goal else []
    if level.goal_satisfaction:
        lines.append(f"Satisfaction must be {level.goal_satisfaction}% or more.")
    if level.patience:
        lines.append(f"Visitors give a target up after {level.patience} s.")
    return "\n".join(filter(None, lines))


def describe_mean_wait(run: ParkState) -> str:
    """Return the figure that a sandbox's medals go by."""
    return f"Mean wait: {mean_wait(run):,} s. It is judged once the park has closed."


def format_share(share: float) -> str:
    """Return a percentage, rounded down so that it never seems to meet a goal that it misses."""
    return f"{int(100 * share + 1e-3)}%"


def node_name(run: ParkState, number: int) -> str:
    node = run.nodes[number]
    return (
        f"a {ROLE_NAMES[node.role].lower()}" if node.looks_at is None else run.target(number).name
    )


def _join_names(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_NAMES_LISTED} more" if len(names) > _MAX_NAMES_LISTED else ""
    return ", ".join(names[:_MAX_NAMES_LISTED]) + more


def describe_visitor(run: ParkState, number: int) -> tuple[str, str]:
    """Return the title and the details that the panel shows for a visitor."""
    if (visitor := run.visitors.get(number)) is None:
        return f"Visitor {number + 1}", "Is not in the park now."
    name = "" if visitor.node is None else node_name(run, visitor.node)
    idle = run.tick - visitor.start if visitor.is_waiting else 0
    where = f"at {name}" if name else "on the spot"
    doing = {
        "walking": f"Going to {name}.",
        "looking": f"Looking at {name}.",
        "waiting": f"Waiting {where} for {format_ticks(idle)}.",
        "strolling": "Strolling until a target comes free.",
        "leaving": "Going to the exit.",
    }[visitor.doing]
    wanted = [each for each in run.tour if not visitor.ignored >> each & 1]
    seen, missed = (
        [node_name(run, each) for each in wanted if targets >> each & 1]
        for targets in (visitor.seen, visitor.given_up)
    )
    gave_up = f"Had to give up: {_join_names(missed)}.\n" if missed else ""
    return f"Visitor {number + 1}", (
        f"{doing}\nHas seen {len(seen)} of {len(wanted)}"
        f"{': ' if seen else ''}{_join_names(seen)}.\n{gave_up}"
        f"Has waited {format_ticks(visitor.waited + idle)} "
        f"of {format_ticks(run.tick - visitor.admitted)} "
        f"inside, and {format_ticks(visitor.queued)} at the gate."
    )


def describe_node(run: ParkState, number: int) -> tuple[str, str]:
    """Return the title and the details that the panel shows for a node."""
    node, lines = run.nodes[number], []
    if node.looks_at is not None:
        use, appeal = run.target_usage[node.looks_at], run.target(number).appeal
        place = run.tour.index(node.looks_at) + 1
        lines.append(f"Number {place} of the tour. Looks so far: {use.looks:,}.")
        lines.append(f"A look takes about {run.target(number).mean_look:.0f} s.")
        lines += [f"{appeal}% of visitors want to see it."] if appeal < 100 else []
        lines += [f"Given up by {use.give_ups:,} so far."] if use.give_ups else []
    if node.looks_at is not None and run.on_offer >> node.looks_at & 1:
        lines.append(f"It is on offer for {pluralise(run.target(number).price, 'coin')}.")
    elif not node.reachable:
        subject = "It" if node.looks_at is None else "This spot"
        lines.append(f"{subject} cannot be reached, so it is not used.")
    elif node.role not in ("entrance", "exit"):
        owner = run.owners.get(number)
        lines.append("Nobody owns it." if owner is None else f"Visitor {owner + 1} owns it.")
    title = ROLE_NAMES[node.role] if node.looks_at is None else run.target(number).name
    return title, "\n".join(lines)


def describe_warnings(run: ParkState) -> str:
    """Return warnings about unreachable targets and gates, or "" if there are none."""
    skipped = [
        node_name(run, n) for n in run.tour if not (run.reachable_targets | run.on_offer) >> n & 1
    ]
    owners = {node.looks_at for node in run.nodes.values() if not node.reachable}
    lost = [node_name(run, n) for n in run.tour if n in owners and run.reachable_targets >> n & 1]
    return " ".join(
        text
        for applies, text in (
            (skipped, f"Out of reach, and skipped: {_join_names(skipped)}."),
            (lost, f"A spot is out of reach at {_join_names(lost)}."),
            (not run.exits, "No exit can be reached, so nobody can leave."),
            (not run.entrances, "No entrance can be reached."),
        )
        if applies
    )


def headline(run: ParkState) -> str:
    """Return the heading for a finished run's results."""
    won = bool(run.outcome and run.outcome.winners)
    if run.level.goal:
        missed = "Not satisfied enough" if run.totals.left >= run.level.goal else "Out of time"
        return "Goal reached!" if won else missed
    return "The park is closed and empty" if won else "The park has frozen"


def verdict(run: ParkState) -> str:
    """Return how many visitors got through, in what time, and what held them up."""
    level = run.level
    of = f" of {level.goal:,}" if level.goal and run.totals.left <= level.goal else ""
    lines = [f"{run.totals.left:,}{of} through in {format_ticks(run.tick)}"]
    if shows_satisfaction(level):
        lines.append(f"Satisfaction {format_share(run.totals.mean_satisfaction)}")
        missed = {n: run.target_usage[n].give_ups for n in run.tour}
        missed |= {n: run.target(n).appeal * run.totals.left // 100 for n in members(run.on_offer)}
        if any(missed.values()) and 100 * run.totals.mean_satisfaction < (
            level.goal_satisfaction or 100
        ):
            lines.append(
                f"Missed most: {one_line(run.target(max(missed, key=missed.__getitem__)).name)}"
            )
    if level.goal and run.totals.left < level.goal and (uses := target_stats(run)):
        busiest = max(uses, key=lambda use: use.owned_share)
        lines.append(
            f"Busiest: {one_line(busiest.name)}, taken {busiest.owned_share:.0%} of the time"
        )
    if not level.goal:
        lines.append(f"A visitor waited {mean_wait(run):,} s on average")
    return "\n".join(lines)


def shows_satisfaction(level: ParkLevel) -> bool:
    """Return whether a visitor can be less than fully satisfied."""
    return bool(level.patience) or any(map(level.is_on_offer, level.targets))
