"""The import dialog's headline: a track's par, and how many pages it prints on."""

from msgspec.structs import replace

from model.core.level import Level, Value
from model.core.progress import Progress
from model.core.registry import game_of
from model.core.text import pluralise
from play.printing.dialog import default_print_options
from play.printing.options import PrintOptions
from play.printing.sheet_layout import lay_out_sheet
from play.printing.sheets import print_sheets_of


def paper_for(import_options: Value) -> PrintOptions:
    """Return how to print an import: on the page that it was fitted to, or on the usual paper."""
    options = PrintOptions(default_print_options().paper, sizing="automatic")
    page = getattr(import_options, "page", "any")
    return options if page == "any" else replace(options, paper=page)


def par_and_pages(level: Level, paper: PrintOptions, progress: Progress) -> str:
    """Return a line such as "Par 70 · 1 page of A4". This is slow, and may run on any thread."""
    analysis = game_of(level).analyse(level, progress)
    turns = analysis.par.turns if analysis.par else None
    pages = lay_out_sheet(level, print_sheets_of(level, analysis, False)[0], paper, first_page=1)
    par = f"Par {turns}" if turns else "No par"
    return f"{par} · {pluralise(len(pages), 'page')} of {paper.paper.capitalize()}"
