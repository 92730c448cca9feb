"""Choosing the one lap or sprint among a file's many lines, and reporting how it was chosen."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from model.core.errors import Refused
from model.core.text import pluralise
from model.files.importing import ImportResult
from model.games.racetrack.formats.line_graph import (
    LIKELY,
    GraphLink,
    Way,
    build_links,
    drawing_size,
)
from model.games.racetrack.formats.options import ShapeOptions, check_loop
from model.games.racetrack.formats.report import ImportReport
from model.games.racetrack.formats.routes import Route, find_routes
from model.games.racetrack.formats.sheet_fitting import check_numbers, track_from_line
from model.geometry.splines import FloatArray, distances_along, vector_lengths

MAX_WAYS = 2000


def track_from_ways(
    ways: Sequence[Way], options: ShapeOptions, report: ImportReport
) -> ImportResult:
    """Import the track along the route through the ways that the Loop option chooses."""
    if len(ways) > MAX_WAYS:
        raise Refused(f"it has more than the limit of {MAX_WAYS:,} lines")
    check_numbers(np.vstack([way.points for way in ways]))
    if not drawing_size(ways) > 1e-9:
        raise Refused("a centre line needs at least three different points")
    if len(ways) == 1:  # it is followed as it was drawn or driven, wherever it touches itself
        check_loop(options.loop, 1)
        report.title = ways[0].name[:200] or report.title
        return track_from_line(ways[0].points, options, report)

    if not (routes := find_routes(build_links(ways), drawing_size(ways))):
        raise Refused("its lines form no track")
    check_loop(options.loop, len(routes))
    route = routes[options.loop - 1]
    used = _lengths_by_way(route.links)
    _report_route(routes, options.loop, ways, report)
    report.title, length = _route_name(route) or report.title, route.length
    longest = max(ways, key=lambda way: round(used.get(way, 0) / length, 4))
    for way in ways:
        report.mark(way.points, used=False)  # the route is marked over them
    return track_from_line(_in_driving_order(route, longest), options, report)


def _route_name(route: Route) -> str:
    """Return the name that most of the route has, or "". Most names are those of single bends."""
    shares, length = defaultdict[str, float](float), route.length
    for way, part in _lengths_by_way(route.links).items():
        shares[way.name] += part / length
    return next((name[:200] for name in shares if name and shares[name] > 0.6), "")


def _lengths_by_way(links: Sequence[GraphLink]) -> dict[Way, float]:
    used: dict[Way, float] = {}
    for link in links:
        sizes = vector_lengths(np.diff(link.points, axis=0)).tolist()
        for (way, _), size in zip(link.steps, sizes, strict=True):
            if way:
                used[way] = used.get(way, 0) + size
    return used


def _in_driving_order(route: Route, longest: Way) -> FloatArray:
    """Return the route's points in the direction of one-way traffic, or else of its longest way.

    A loop begins where that way does.
    """
    points, steps = route.points, [step for link in route.links for step in link.steps]
    votes = [
        (1 if forwards else -1) * (1e6 if way.is_one_way else way is longest) if way else 0
        for way, forwards in steps
    ]
    if vector_lengths(np.diff(points, axis=0)) @ votes < 0:
        points = points[::-1]
    if not route.closed:
        return points
    ring = np.roll(
        points[:-1], -int(vector_lengths(points[:-1] - longest.points[0]).argmin()), axis=0
    )
    return np.vstack([ring, ring[0]])


def _report_route(
    routes: list[Route], chosen: int, ways: Sequence[Way], report: ImportReport
) -> None:
    """Add notes on the chosen route (counted from 1), the other routes and what was left out."""
    route = routes[chosen - 1]
    used = _lengths_by_way(route.links)
    # A line that runs along a chosen one, such as its second copy, is not missed.
    on_route = set(map(tuple, route.points.tolist()))
    left_out = [
        way
        for way in ways
        if used.get(way, 0) < distances_along(way.points)[-1] / 2
        and not on_route.issuperset(map(tuple, way.points.tolist()))
    ]

    names_differ = len(set(map(_route_name, routes))) > 1

    def described(each: Route) -> str:
        length = f"{each.length / routes[0].length:.0%} of the first"
        length = f"{each.length / 1000:.2f} km" if report.in_metres else length
        name = f"“{_route_name(each):.30}”" if _route_name(each) and names_differ else ""
        return ", ".join(filter(None, [name, length, "" if each.closed else "open"]))

    if len(routes) > 1:
        others = [f"{n} ({described(each)})" for n, each in enumerate(routes, 1) if n != chosen]
        taken = f"loop {chosen}" if route.closed else "a line that does not close"
        taken += f" ({described(route)})" if report.in_metres else ""
        report.notes.append(
            f"Its lines can be followed in more than one way. The import took {taken}. "
            f"The Loop option takes another: {', '.join(others[:5])}{', …' if others[5:] else '.'}"
        )
    if left_out:
        pits = sum(way.is_pit_lane for way in left_out)
        of_them = f", {pits} of them pit lane" if pits < len(left_out) else ", the pit lane"
        report.notes.append(
            f"The import left out {len(left_out):,} of its {pluralise(len(ways), 'line')}"
            f"{of_them if pits else ''}."
        )
    if any(way.is_pit_lane for way in used):
        report.notes.append("The track follows a line that is tagged as a pit lane.")
    if (borrowed := sum(used[way] for way in used if way.weight < LIKELY) / route.length) > 0.005:
        report.notes.append(f"{borrowed:.0%} of the track follows lines of another kind.")
    if gaps := sum(step.way is None for link in route.links for step in link.steps):
        report.notes.append(f"The import closed {pluralise(gaps, 'gap')} between its lines.")
