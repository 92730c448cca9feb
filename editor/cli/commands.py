"""The commands that need no screen."""

import json
from argparse import Namespace
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from editor.cli.progress import progress_bar
from editor.cli.result import CommandResult
from model.core.errors import Refused, with_path
from model.core.level import Level, Problem
from model.core.registry import game_of
from model.files import matches, packs
from model.files.levels import load_level
from model.files.open import open_level
from model.files.proof import medal_problems
from model.files.schema import level_schema
from model.files.shipped import shipped_levels


def levels(args: Namespace) -> CommandResult:
    """Run `gridwright levels`: list the shipped levels."""
    found = [(load_level(path), path) for path in shipped_levels()]
    rows = [{"game": level.game, "title": level.title, "path": str(path)} for level, path in found]
    return CommandResult(
        rows, [f"{row['game']:<11}{row['title']:<22}{row['path']}" for row in rows]
    )


def check(args: Namespace) -> CommandResult:
    """Run `gridwright check`: list the problems of a level or a pack, and fail on an error."""
    if packs.is_pack(args.file):
        game, problems = None, _pack_problems(packs.load_pack(args.file))
    else:
        game, problems = (level := open_level(args.file)).game, check_with_progress(level)
    errors = [problem.message for problem in problems if problem.severity == "error"]
    more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
    return CommandResult(
        {"game": game, "problems": msgspec.to_builtins(problems)},
        [format_problem(problem) for problem in problems] or [f"{args.file}: no problems"],
        f"{args.file}: {errors[0]}{more}" if errors else "",
    )


def solve(args: Namespace) -> CommandResult:
    """Run `gridwright solve`: find a level's par and a path that reaches it."""
    level = open_level(args.file)
    with with_path(args.file), progress_bar("Solving", "states") as progress:
        if (solver := game_of(level).solver) is None:
            raise Refused("this game's levels have no par")
        par = solver.solve(level, progress)
    return CommandResult(solver.to_json(par), solver.describe(par))


def schema(args: Namespace) -> CommandResult:
    """Run `gridwright schema`: print the JSON Schema of level files."""
    return CommandResult(level_schema(), json.dumps(level_schema(), indent=1).splitlines())


def replay(args: Namespace) -> CommandResult:
    """Run `gridwright replay`: check a saved match by replaying it, and list its standings."""
    with progress_bar("Replaying", "actions") as progress:
        match = matches.load_match(args.file, progress)
    outcome, count = match.outcome, len(match.log)
    lines = [f"{args.file}: {count} actions, all legal{'' if outcome else '; not finished yet'}"]
    if outcome:
        rows = sorted(
            zip(outcome.places, outcome.scores, [s.name for s in match.seats], strict=True)
        )
        lines += [
            f"{place}. {name}: {score} {match.game.score_unit}" for place, score, name in rows
        ]
    data = {"game": match.level.game, "actions": count, "outcome": msgspec.to_builtins(outcome)}
    return CommandResult(data, lines)


def check_with_progress(level: Level) -> Sequence[Problem]:
    """Return a level's problems, showing a progress bar while it is checked."""
    with progress_bar("Checking", "states") as progress:
        return [*game_of(level).check(level, progress), *medal_problems(level, progress)]


def _pack_problems(pack: packs.Pack) -> Sequence[Problem]:
    """Return the problems of all levels, and a warning for each par that the pack gives wrongly."""
    found = []
    for number, (level, claimed) in enumerate(zip(pack.levels, pack.claimed_pars, strict=True)):
        analysis, name = game_of(level).analyse(level), packs.level_label(number, level)
        problems = [*analysis.problems, *medal_problems(level)]
        found += [replace(each, message=f"In {name}: {each.message}") for each in problems]
        if claimed is not None and claimed != (par := analysis.par and analysis.par.turns):
            message = f"In {name}: the pack gives par as {claimed}, but it is {par or 'not known'}."
            found.append(Problem("warning", "wrong-par", message))
    return found


def format_problem(problem: Problem) -> str:
    """Return a problem as one line, with its severity and any coordinates."""
    place = f" at ({problem.place[0]:.0f}, {problem.place[1]:.0f})" if problem.place else ""
    return f"{problem.severity}{place}: {problem.message}"
