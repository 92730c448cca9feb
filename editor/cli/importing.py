"""The `import` command. Its flags are the options of all importers."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from editor.cli.commands import check_with_progress, format_problem
from editor.cli.level_output import check_level_output
from editor.cli.result import CommandResult
from model.core.errors import Refused, with_path
from model.core.level import Value
from model.core.options import Option, options_of
from model.files import import_registry
from model.files.importing import with_import_option
from model.files.levels import save_level
from model.files.tile_mapping import (
    SourceTile,
    TileMapping,
    chosen_meanings,
    listed_tiles,
    matching_tiles,
    option_flag,
)

_MAX_LISTED_TILES = 40


def add_import_flags(parser: ArgumentParser) -> None:
    """Add one flag for each option that any importer has."""
    for name, options in import_options().items():
        parser.add_argument(
            option_flag(name),
            type=partial(_validate_flag, options),
            metavar=options[0].extra.get("metavar", "N"),
            help=options[0].description,
        )


def _validate_flag(options: Sequence[Option], text: str) -> str:
    """Return the text if any importer accepts it. Which one reads the file is not known yet."""
    if options[0].extra.get("any_case"):
        text = text.lower()
    for option in options:
        try:
            option.parse(text)
        except Refused:
            continue
        return text
    expected = ", or ".join(dict.fromkeys(option.describe_valid_values() for option in options))
    raise ArgumentTypeError(f"{options[0].name} must be {expected}, not {text!r:.40}")


def import_options() -> dict[str, list[Option]]:
    """Return all importers' options by name. Options with the same name share one flag."""
    found = defaultdict[str, list[Option]](list)
    for importer in import_registry.all_importers():
        for option in options_of(importer.options):
            found[option.name].append(option)
    return found


def import_(args: Namespace) -> CommandResult:
    """Run `gridwright import`: save a level made from a file, and list the notes and problems."""
    importer = import_registry.require_importer(args.file)
    options = importer.options()
    for name in import_options():
        if getattr(args, name) is not None:
            with with_path(args.file):
                if name not in options.__struct_fields__:
                    reason = f": {importer.why_not[name]}" if name in importer.why_not else ""
                    raise Refused(f"{option_flag(name)} is not for this kind of file{reason}")
            try:
                options = with_import_option(options, name, getattr(args, name))
            except Refused as error:
                args.usage_error(f"argument {option_flag(name)}: {error}")
    imported = import_registry.import_file(args.file, options)
    level = imported.level
    check_level_output(args.output, level, [args.file, *imported.other_inputs])
    save_level(level, args.output)
    problems = check_with_progress(level)
    to_do = ["Left to do:", *map(format_problem, problems)] if problems else []
    data: dict[str, object] = {
        "game": level.game,
        "path": str(args.output),
        "notes": imported.notes,
        **imported.facts,
    }
    lines = [f"wrote {args.output}", *imported.notes]
    if importer.tile_mapping:
        tile_data, tile_lines = _tile_report(importer.tile_mapping, args.file, options)
        data |= tile_data
        lines += tile_lines
    return CommandResult(data | {"problems": msgspec.to_builtins(problems)}, [*lines, *to_do])


def _tile_report(
    mapping: TileMapping, path: Path, options: Value
) -> tuple[dict[str, object], list[str]]:
    """Describe the file's tiles and what each became. Returns (fields for JSON, lines of text)."""
    with with_path(path):
        tiles = mapping.read_tiles(path)
    ids = dict.fromkeys(tile.id for tile in tiles)
    chosen = chosen_meanings(options, mapping.meanings, ids)
    groups = defaultdict[str, list[SourceTile]](list)
    for tile in tiles:
        meaning = chosen.get(tile.id, tile.default_meaning)
        groups[meaning.option if meaning else ""].append(tile)
    lines = []
    headings = {each.option: f"Tiles taken as {each.flag}" for each in mapping.meanings}
    for option, heading in (headings | {"": "Tiles whose objects differ in meaning"}).items():
        if group := groups.get(option):
            shown = [
                f"{tile.id} ({tile.cell_count + tile.object_count})"
                for tile in group[:_MAX_LISTED_TILES]
            ]
            more = ", …" if len(group) > len(shown) else ""
            lines.append(f"{heading}, with their counts: {', '.join(shown)}{more}")
    entries = [entry for meaning in mapping.meanings for entry in listed_tiles(options, meaning)]
    if unused := [str(entry) for entry in entries if not matching_tiles(entry, ids)]:
        lines.append(f"The map has no tile {', '.join(unused)}.")
    data: dict[str, object] = {
        "tiles": [{"id": tile.id, "cells": tile.cell_count} for tile in tiles if tile.cell_count],
        "meanings": {name: [tile.id for tile in group] for name, group in groups.items() if name},
    }
    return data, lines
