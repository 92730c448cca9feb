"""The `standings` command."""

from argparse import Namespace

from editor.cli.progress import progress_bar
from editor.cli.result import CommandResult
from model.championship.entries import Verified, verify_file
from model.championship.exports import standings_to_csv, standings_to_json
from model.championship.standings import Standings, rank_players
from model.core.errors import Refused, one_line, with_path
from model.core.text import ordinal
from model.files import packs
from model.files.disk import write_atomically
from model.files.outputs import check_outputs


def standings(args: Namespace) -> CommandResult:
    """Run `gridwright standings`: replay results, and rank their players on a pack's levels."""
    pack, output = packs.load_pack(args.pack), args.output
    if output:
        with with_path(output):
            if output.suffix.lower() not in (".csv", ".pdf"):
                raise Refused("standings are written as .csv or .pdf")
        check_outputs([(output, output.suffix.lower())], [args.pack, *args.results])
    verified = Verified([], [])
    with progress_bar("Replaying", "actions") as progress:
        for path in args.results:
            verified.extend(verify_file(path, pack.levels, progress))
    table = rank_players(pack.levels, verified.entries)
    data = standings_to_json(table, verified.rejections)
    lines = [*_table_lines(table), *(f"refused: {each}" for each in verified.rejections)]
    if not table.rows:
        return CommandResult(data, lines, f"no result counts. {verified.rejections[0]}")
    if output:
        write_atomically(output, _encode(table, pack.info.title, output.suffix.lower()))
        data["path"] = str(output)
        lines.append(f"wrote {output}")
    return CommandResult(data, lines)


def _encode(table: Standings, title: str, suffix: str) -> bytes:
    if suffix == ".csv":
        return standings_to_csv(table)
    from play.championship.printing import standings_to_pdf  # only a PDF needs Qt

    return standings_to_pdf(title, table)


def _table_lines(table: Standings) -> list[str]:
    """Return a line for each player, with their points on each level, and then the levels."""
    if not table.rows:
        return []
    width, count = max(len(row.name) for row in table.rows) + 2, len(table.levels)
    lines = [f"{'':{width + 5}}points{''.join(f'{n:4}' for n in range(1, count + 1))}"]
    for row in table.rows:
        cells = "".join(f"{each.points if each else '-':>4}" for each in row.placings)
        lines.append(f"{ordinal(row.place):5}{row.name:{width}}{row.points:6}{cells}")
    return [*lines, *(f"{n}: {one_line(v.title)}" for n, v in enumerate(table.levels, 1))]
