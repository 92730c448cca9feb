"""The `export` command."""

from argparse import Namespace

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
from model.core.level import Level
from model.core.options import options_of, with_option
from model.files import packs, web_page
from model.files.disk import write_atomically
from model.files.open import open_levels
from model.files.outputs import check_outputs


def export(args: Namespace) -> CommandResult:
    """Run `gridwright export`: write levels in the format that the output's extension names."""
    output, suffix = args.output, args.output.suffix.lower()
    if args.bare and (args.player or args.as_game):
        args.usage_error(f"--bare cannot go with {'--player' if args.player else '--as-game'}")
    found = [level for path in args.files for level in open_levels(path)]
    is_page = web_page.has_page_suffix(output) and not args.as_game
    if not args.as_game or suffix == ".zip":  # a game's folder must be new, which is checked there
        check_outputs([(output, web_page.KIND if is_page else suffix)], args.files)
    if args.level:
        if args.level > len(found):
            raise Refused(f"{args.files[0]}: there are {len(found)} levels, not {args.level}")
        found = [found[args.level - 1]]
    holds_many = args.as_game or is_page or suffix in (packs.SUFFIX, PDF_SUFFIX)
    if len(found) > 1 and not holds_many:
        args.usage_error(f"{output} can hold one level, not {len(found)}")
    if args.bare:
        facts, text = export_bare(found[0], output)
        return CommandResult({"path": str(output), **facts}, [f"wrote {output}", text])
    if not holds_many and (background := background_path(found[0], output)):
        check_outputs([(background, ".png")], args.files)
        export_level(found[0], output, args.player and args.player - 1)
        return CommandResult({"path": str(output)}, [f"wrote {output}", f"wrote {background}"])
    if is_page:
        return _export_page(args, found)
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


def _export_page(args: Namespace, found: list[Level]) -> CommandResult:
    from play.web.game_export import left_out_of_page
    from play.web.page import check_for_page, describe_left_out, encode_page, par_warnings

    own_cover = packs.PackInfo(found[0].title, found[0].author) if len(found) == 1 else None
    cover, found = _pack_to_export(args, found, own_cover)
    with with_path(args.output):
        if args.player:
            raise Refused("only a picture can be made for one player: .png or .svg")
        with progress_bar("Checking", "states") as progress:
            checked = check_for_page(cover, found, progress)
        write_atomically(args.output, encode_page(checked))
    warnings = par_warnings(checked)
    left_out = [level.title for level in left_out_of_page(found)]
    return CommandResult(
        {"path": str(args.output), "left_out": left_out, "warnings": warnings},
        [
            f"wrote {args.output}",
            *filter(None, [describe_left_out(found)]),
            *(f"warning: {each}" for each in warnings),
        ],
    )


def _pack_to_export(
    args: Namespace, found: list[Level], cover: packs.PackInfo | None = None
) -> tuple[packs.PackInfo, list[Level]]:
    """Return the cover and levels of a new pack. A single whole pack keeps its own."""
    cover = cover or packs.PackInfo(args.output.stem.encode(errors="replace").decode()[:200])
    if len(args.files) == 1 and packs.is_pack(args.files[0]) and not args.level:
        pack = packs.load_pack(args.files[0])
        cover, found = pack.info, list(pack.levels)
    with with_path(args.output):
        for option in options_of(packs.PackInfo):
            if (given := getattr(args, option.name)) is not None:
                cover = with_option(cover, option.name, given.encode(errors="replace").decode())
    return cover, found


def _export_pack(args: Namespace, found: list[Level]) -> None:
    cover, found = _pack_to_export(args, found)
    with with_path(args.output), progress_bar("Checking", "states") as progress:
        data = build_pack(cover, found, progress)
    if args.as_game:
        with progress_bar("Copying", "%", 100) as progress:
            export_game(data, args.output, progress)
    else:
        write_atomically(args.output, data)
