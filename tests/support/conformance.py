"""Plays seeded matches by Python's rules, and compares each step with the browser's rules."""

import random
from collections import Counter
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from model.core.bots import BOT_NAMES
from model.core.errors import Refused
from model.core.game import GAME_MASTER
from model.core.match import Match
from model.core.registry import game_of, medals_for
from model.core.seats import default_seat
from model.files import result_line
from model.games.duel.orders import LegalOrders
from model.games.duel.state import Order
from model.games.racetrack import rules as race_rules
from model.games.racetrack.course import course_of
from model.games.racetrack.forecast import option_outlooks
from model.games.racetrack.heuristic import heuristic_for
from tests.support.random_levels import TITLES, playable, random_duel_map, random_track
from tests.support.web_rules import ask_node, data_of


class Comparison(NamedTuple):
    differences: list[str]  # the first of each match that has one
    steps: int
    met: Counter  # how often each kind of event came up


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class RaceScripts:
    make_level = staticmethod(random_track)

    @staticmethod
    def observe(match):
        race, seats = match.state, range(len(match.seats))
        options = [race_rules.move_options(race, seat) for seat in seats]
        outlooks = {} if race.turn is None else option_outlooks(race, race.turn)
        return {
            "legal": [match.game.legal_actions(match.view(seat)) for seat in seats],
            "options": [[(o.to, o.clean, o.barred) for o in nine] for nine in options],
            "outlooks": []
            if race.turn is None
            else [outlooks.get(o.to) for o in options[race.turn]],
            "round": race.round,
            "cars": list(map(_observe_car, race.cars)),
            "events": race.events,
        }

    @staticmethod
    def choose(match, seat, style, rng):
        """A seat drives at random, flat out, or well but for a slip now and then."""
        legal, car = match.game.legal_actions(match.view(seat)), match.state.cars[seat]
        points = race_rules.legal_points(match.state, seat)
        if car.at is None or style == 0 or rng.random() < 0.15:
            return rng.choice(legal)
        if style == 1:
            return max(points, key=lambda to: np.hypot(*np.subtract(to, car.at)) + rng.random())
        return heuristic_for(course_of(match.level)).rank_moves(car, points)[0][1]

    @staticmethod
    def probe(match, seat, rng):
        car = match.state.cars[seat]
        near = np.add(car.at or (1, 3), car.velocity) + [rng.randint(-2, 1) for _ in "xy"]
        return "retire" if rng.random() < 0.1 else tuple(near.tolist())

    @staticmethod
    def events(match):
        cars = match.state.cars
        yield from (step.kind for car in cars for step in car.trail)
        yield from ("retired" for car in cars if car.retired)
        yield from (f"finish by {car.trail[-1].kind}" for car in cars if car.finished is not None)


def _observe_car(car):
    fields = asdict(car)
    fields["waits"] += fields.pop("further_waits")
    fields["excursion"] = car.excursion and (car.excursion.left_at, car.excursion.driven)
    return fields | {"trail": (len(car.trail), car.trail[-1] if car.trail else None)}


class DuelScripts:
    make_level = staticmethod(random_duel_map)

    @staticmethod
    def observe(match):
        views = [match.view(seat) for seat in (0, 1, None, GAME_MASTER)]
        shown = ("chart", "figures", "order", "round", "total", "outcome")
        seen = plain([{name: getattr(view, name) for name in shown} for view in views])
        for figure in (each for view in seen for each in view["figures"]):
            if figure and figure["report"]:
                figure["report"]["wasHit"] = figure["report"].pop("was_hit")
        return {"views": seen, "legal": [_all_orders(views[seat]) for seat in match.to_act]}

    @staticmethod
    def choose(match, seat, style, rng):
        """A seat gives any order, or only walks, or plays as a bot that has no memory."""
        view = match.view(seat)
        if style >= 2:
            return match.game.bots["casual"](rng.getrandbits(32)).choose(view)
        orders = LegalOrders(view)
        return Order(rng.choice(orders.moves)) if style else rng.choice(orders)

    @staticmethod
    def probe(match, seat, rng):
        def near(field, reach):
            return tuple(each + rng.randint(-reach, reach) for each in field)

        first = near(match.state.players[seat].at, 1)
        steps = (first, near(first, 1))[: rng.randrange(3)]
        return Order(steps, rng.choice([None, near(first, 6)]))

    @staticmethod
    def events(match):
        for state in list(match.states(0, len(match.log)))[2::2]:
            for report in filter(None, (player.report for player in state.players)):
                facts = {"hit": report.hit, "light": report.collected, "blocked": report.flew < 1}
                if report.bounce:
                    is_rock = chr(match.level.grid.code_at(report.bounce)) in " #"
                    yield "bounce off a rock" if is_rock else "collision"
                yield from (name for name, is_so in facts.items() if is_so)
        yield "win" if match.outcome.winners else "draw"


def _all_orders(view):
    orders = LegalOrders(view)
    ends = {orders.end_of(steps) for steps in filter(orders.can_shoot_after, orders.moves)}
    targets = {end: np.flatnonzero(orders.targets_from(end)).tolist() for end in ends}
    return [
        (steps, targets[orders.end_of(steps)] if orders.can_shoot_after(steps) else [])
        for steps in orders.moves
    ]


SCRIPTS = {"racetrack": RaceScripts, "duel": DuelScripts}


def _observe(match):
    common = {"toAct": match.to_act, "digest": match.checksum(), "outcome": match.outcome}
    return common | SCRIPTS[match.level.game].observe(match)


def _refusal(match, seat, action):
    try:
        match.game.apply(match.state, seat, action)
    except Refused as error:
        return str(error)
    return ""


def _observe_end(match):
    rules, level, facts = medals_for(match.level), match.level, match.game.checksum_facts
    par_line = data_of(level)["rules"].get("parLine")
    benchmark = (len(par_line) - 1,) if par_line else ()
    return _observe(match) | {
        "replayed": facts(match.state_after(len(match.log) // 2)),
        "lastReplayed": facts(match.state),
        "results": [
            [
                rules.merit(match, seat),
                rules.describe_result(match, seat),
                [
                    rules.shortfall(match, seat, m, benchmark)
                    for m in rules.requirements(level, benchmark)
                ],
                None if match.aids_of(seat) else rules.medal_earned(match, seat, benchmark),
            ]
            for seat in range(len(match.seats))
        ],
        "pasted": [match.checksum()],
    }


def play_script(level, rng):
    """Return a finished match, its steps for the driver, and what was observed before each."""
    game, scripts = game_of(level), SCRIPTS[level.game]
    seats = [
        replace(default_seat(n, rng.choice([None, *BOT_NAMES])), name=rng.choice(TITLES)[:40])
        for n in range(game.default_seat_count(level))
    ]
    match, steps, observations = Match(game, level, seats, rng.getrandbits(53)), [], []
    styles, resigning = [rng.randrange(4) for _ in seats], rng.choice([0, 0, 0, 0.04])
    while not match.outcome:
        seat, anyone = rng.choice(match.to_act), rng.randrange(len(seats))
        prober = anyone if rng.random() < 0.1 else seat
        probe = prober, scripts.probe(match, prober, rng)
        observations.append(_observe(match) | {"refusal": _refusal(match, *probe)})
        if rng.random() < resigning and not (
            anyone in match.resigned or match.has_finished(anyone)
        ):
            match.resign(anyone)
            steps.append({"probe": probe, "seat": anyone})
        else:
            action = match.act(seat, scripts.choose(match, seat, styles[seat], rng))
            steps.append({"probe": probe, "seat": seat, "action": action})
    if rng.random() < 0.2:
        match.record_aid(0, "hint")
    return match, steps, plain([*observations, _observe_end(match)])


def compare(game, seeds, shipped=()):
    """Play a match for each seed: on the `shipped` levels first, and then on random ones."""
    played = []
    for number, seed in enumerate(seeds):
        rng = random.Random(seed)
        level = (
            shipped[number] if number < len(shipped) else playable(SCRIPTS[game].make_level, rng)
        )
        played.append(play_script(level, rng))
    jobs = [
        {"level": number, "seats": match.seats, "seed": match.seed, "steps": steps}
        | {"aids": sorted(match.aids), "message": result_line.to_message(match)}
        for number, (match, steps, _) in enumerate(played)
    ]
    answers = ask_node("followScript", [match.level for match, _, _ in played], jobs)
    differences, met = [], Counter()
    for seed, (match, _, expected), answer in zip(seeds, played, answers, strict=True):
        if difference := _first_difference(match, expected, answer):
            differences.append(f"{game}, seed {seed}: {difference}")
        met.update(SCRIPTS[game].events(match))
        met.update("resigned" for _ in match.resigned)
    return Comparison(differences, sum(len(steps) for _, steps, _ in played), met)


def _first_difference(match, expected, answer):
    for step, (ours, theirs) in enumerate(zip(expected, answer["observations"], strict=False)):
        for key in ours.keys() | theirs.keys():
            if ours.get(key) != theirs.get(key):
                return f"step {step}, {key}: Python has {ours.get(key)}, the page {theirs.get(key)}"
    if "message" not in answer:
        return "the page refused a legal action"
    if result_line.from_line(answer["message"]) != result_line.from_line(
        result_line.to_message(match)
    ):
        return "the results' lines differ"
    return ""
