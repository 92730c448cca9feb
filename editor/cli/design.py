"""The `balance` and `generate` commands."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from editor.cli.level_output import check_level_output
from editor.cli.playtest import parse_bots
from editor.cli.progress import progress_bar
from editor.cli.result import CommandResult
from model.core.errors import with_path
from model.core.registry import game_named
from model.core.text import pluralise
from model.design import balancing, generating
from model.design.balancer import balancer_of
from model.design.balancing import BalanceRequest, BalanceResult, Figure, Offer
from model.design.generator import generator_of
from model.design.recipe import Recipe
from model.files import levels
from model.files.open import open_level
from model.lab.exports import verdict_json
from model.lab.workers import WorkerPool, core_count


def generate(args: Namespace) -> CommandResult:
    """Run `gridwright generate`: make a level to order, and write it."""
    order = generating.parse_order(args.game, args.want)
    check_level_output(args.output, game_named(args.game).new_level())
    with progress_bar("Drawing", "tries") as progress:
        made = generating.generate(order, Recipe(args.seed), progress)
    levels.save_level(made.level, args.output)
    line = f"{args.output}: {made.level.title} · {generator_of(args.game).describe(made.got)}"
    return CommandResult(
        {"path": str(args.output), "title": made.level.title, "got": made.got}, [line]
    )


def balance(args: Namespace) -> CommandResult:
    """Run `gridwright balance`: search for fairer levels, and write one of them.

    A level that is fair already is written as it is. If nothing helps, nothing is written.
    """
    level, bots = open_level(args.file), parse_bots(args.bots) or ()
    check_level_output(args.output, level, [args.file])
    keep = frozenset(kind.strip() for each in args.keep for kind in each.split(","))
    request = BalanceRequest(level, bots, args.seed, args.changes, keep)
    with (
        with_path(args.file),
        WorkerPool(args.jobs or core_count()) as workers,
        progress_bar("Searching", "%", 100) as progress,
    ):
        *_, result = balancing.balance(request, workers, progress)
    offer = next(iter(result.offers[args.offer - 1 :]), None)
    is_written = bool(offer or result.was_fair)
    if is_written:
        levels.save_level(offer.level if offer else level, args.output)
    data = {
        "path": str(args.output) if is_written else None,
        "summary": result.summary,
        "before": _figures_json(result.before),
        **(
            _offer_json(offer)
            if offer
            else {"changes": 0, "edits": [], "warnings": [], "after": _figures_json(result.before)}
        ),
        "offers": list(map(_offer_json, result.offers)),
    }
    lines = [*_result_lines(result)]
    if is_written:
        lines += ["", f"{args.output}: {f'offer {args.offer}' if offer else 'the level as it was'}"]
        return CommandResult(data, lines)
    why = f"there is no offer {args.offer}" if result.offers else "no edit was found that helps"
    return CommandResult(data, lines, f"{args.file}: {why}, so nothing was written")


def _figures_json(figures: Sequence[Figure]) -> dict[str, Any]:
    """Return the figure of the bots that were asked for, with all the figures under `by_bots`."""
    each = [
        {"bots": figure.bots, "seed": figure.seed, "all_alike": figure.is_repeated}
        | verdict_json(figure.verdict)
        for figure in figures
    ]
    return each[0] | {"by_bots": each}


def _offer_json(offer: Offer) -> dict[str, Any]:
    return {
        "changes": offer.changes.count,
        "edits": offer.changes.lines,
        "warnings": offer.warnings,
        "after": _figures_json(offer.figures),
    }


def _result_lines(result: BalanceResult) -> Iterator[str]:
    yield result.summary
    yield from result.other_bots_lines
    unit = balancer_of(result.request.level).unit
    for number, offer in enumerate(result.offers, 1):
        changed = pluralise(offer.changes.count, unit)
        yield from ("", f"offer {number} changes {changed}: {'; '.join(offer.changes.lines)}")
        yield from (f"  {figure.bots_text}: {figure.full_text}" for figure in offer.figures)
        yield from (f"  warning: {each}" for each in offer.warnings)
