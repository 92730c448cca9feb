"""The `import` command. Its flags are the options of all importers."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial

import msgspec

from editor.cli.commands import Answer, problem_line, problems_of
from editor.exports import export_formats
from model.errors import Refused, about
from model.files import foreign, matches
from model.files.levels import SUFFIX, save_level
from model.files.outputs import check_outputs
from model.options import Option, numbers_in, options_of, with_option


def add_import_flags(parser: ArgumentParser) -> None:
    for name, option in import_options().items():
        parser.add_argument(
            f"--{name}",
            type=partial(_parsed, option),
            metavar=option.extra.get("metavar", "N"),
            help=option.description,
        )


def _parsed(option: Option, text: str) -> object:
    try:
        return option.parse(text)
    except Refused as error:
        raise ArgumentTypeError(str(error)) from None


def import_options() -> dict[str, Option]:
    return {each.name: each for kind in foreign.importers() for each in options_of(kind.options)}


def import_(args: Namespace) -> Answer:
    importer = foreign.require_importer(args.file)
    options = importer.options()
    for name in import_options():
        if getattr(args, name) is not None:
            with about(args.file):
                if name not in options.__struct_fields__:
                    raise Refused(f"--{name} is not for this kind of file")
            options = with_option(options, name, getattr(args, name))
    imported = foreign.import_file(args.file, options)
    level = imported.level
    if args.output.suffix.lower() in (matches.SUFFIX, *export_formats(level)):
        with about(args.output):
            raise Refused(
                f"a level is written as {SUFFIX}; `gridwright export` writes other formats"
            )
    check_outputs([(args.output, SUFFIX)], [args.file])
    save_level(level, args.output)
    problems = problems_of(level)
    left = ["Left to do:", *map(problem_line, problems)] if problems else []
    data: dict[str, object] = {
        "game": level.game,
        "path": str(args.output),
        "notes": imported.notes,
    }
    lines = [f"wrote {args.output}", *imported.notes]
    if picking := importer.picking:
        with about(args.file):
            tiles = picking.swatches(args.file)
        data["tiles"] = [{"id": tile.number, "cells": tile.count} for tile in tiles]
        listed = ", ".join(f"{tile.number} ({tile.count})" for tile in tiles[:40])
        lines.append(
            f"Tiles for --{picking.option}, with their counts: {listed}{', …' * (len(tiles) > 40)}"
        )
        if unused := sorted(
            numbers_in(getattr(options, picking.option)) - {t.number for t in tiles}
        ):
            lines.append(f"The map has no tile {', '.join(map(str, unused))}.")
    return Answer(data | {"problems": msgspec.to_builtins(problems)}, [*lines, *left])
