"""The commands that need no screen."""

import json
from argparse import Namespace
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from editor.cli.progress import progress_bar
from editor.cli.result import CommandResult
from editor.exchange.exports import (
    PDF_SUFFIX,
    background_path,
    build_pack,
    export_bare,
    export_level,
    export_pdf,
)
from editor.exchange.standalone_game import export_game
from model.core.errors import Refused, with_path
from model.core.level import Level, Problem
from model.core.options import options_of, with_option
from model.core.registry import game_of
from model.files import matches, packs
from model.files.disk import write_atomically
from model.files.levels import load_level
from model.files.open import open_level, open_levels
from model.files.outputs import check_outputs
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


def export(args: Namespace) -> CommandResult:
    """Run `gridwright export`: write levels in the format that the output's extension names."""
    output, suffix = args.output, args.output.suffix.lower()
    if args.bare and (args.player or args.as_game):
        args.usage_error(f"--bare cannot go with {'--player' if args.player else '--as-game'}")
    found = [level for path in args.files for level in open_levels(path)]
    if not args.as_game or suffix == ".zip":  # a game's folder must be new, which is checked there
        check_outputs([(output, suffix)], args.files)
    if args.level:
        if args.level > len(found):
            raise Refused(f"{args.files[0]}: there are {len(found)} levels, not {args.level}")
        found = [found[args.level - 1]]
    holds_many = args.as_game or suffix in (packs.SUFFIX, PDF_SUFFIX)
    if len(found) > 1 and not holds_many:
        args.usage_error(f"{output} can hold one level, not {len(found)}")
    if args.bare:
        facts, text = export_bare(found[0], output)
        return CommandResult({"path": str(output), **facts}, [f"wrote {output}", text])
    if not holds_many and (background := background_path(found[0], output)):
        check_outputs([(background, ".png")], args.files)
        export_level(found[0], output, args.player and args.player - 1)
        return CommandResult({"path": str(output)}, [f"wrote {output}", f"wrote {background}"])
    if args.player or not holds_many:
        export_level(found[0], output, args.player and args.player - 1)
    elif suffix == PDF_SUFFIX and not args.as_game:
        return _export_pdf(args, found)
    else:
        _export_pack(args, found)
    return CommandResult({"path": str(output)}, [f"wrote {output}"])


def _export_pdf(args: Namespace, found: list[Level]) -> CommandResult:
    from play.printing.job import print_warnings
    from play.printing.options import PrintOptions

    options = PrintOptions(args.paper, args.ink, answers=not args.no_answers)
    if args.square == "fit":
        options = replace(options, sizing="one page")
    elif args.square:
        options = replace(options, square=args.square)
    with progress_bar("Printing", "pages") as progress:
        pages = export_pdf(found, args.output, options, progress)
    warnings = print_warnings(pages)
    return CommandResult(
        {"path": str(args.output), "pages": len(pages), "warnings": warnings},
        [f"wrote {args.output}", *(f"warning: {each}" for each in warnings)],
    )


def _export_pack(args: Namespace, found: list[Level]) -> None:
    cover = packs.PackInfo(args.output.stem.encode(errors="replace").decode()[:200])
    if len(args.files) == 1 and packs.is_pack(args.files[0]) and not args.level:
        pack = packs.load_pack(args.files[0])
        cover, found = pack.info, list(pack.levels)
    with with_path(args.output):
        for option in options_of(packs.PackInfo):
            if (given := getattr(args, option.name)) is not None:
                cover = with_option(cover, option.name, given.encode(errors="replace").decode())
        with progress_bar("Checking", "states") as progress:
            data = build_pack(cover, found, progress)
    if args.as_game:
        with progress_bar("Copying", "%", 100) as progress:
            export_game(data, args.output, progress)
    else:
        write_atomically(args.output, data)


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
