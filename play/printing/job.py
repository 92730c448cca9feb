"""A print job: the pages of some levels, then the rules that they share, then their answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from model.core.errors import one_line
from model.core.level import Level
from model.core.progress import Progress, no_progress
from play.graphics.paint_guard import guarded_painting
from play.printing.options import MIN_PLAYABLE_SQUARE, PrintOptions
from play.printing.pages import PrintPage
from play.printing.shared_pages import answer_pages, rules_pages
from play.printing.sheet_layout import MAX_PAGES, lay_out_sheet, too_many_pages
from play.printing.sheets import (
    AnalysedLevel,
    PrintSheet,
    RulesFunction,
    html_text,
    print_sheets_of,
)
from play.printing.text import html_lines


@dataclass
class _RulesGroup:
    """The levels that share a page of rules, and their notes that have found no room yet."""

    levels: list[AnalysedLevel] = field(default_factory=list)
    notes: dict[int, str] = field(default_factory=dict)  # HTML, by the index of the level's page


def lay_out_job(
    levels: Sequence[AnalysedLevel], options: PrintOptions, progress: Progress = no_progress
) -> list[PrintPage]:
    """Return all the pages, or raise `Refused` if a level would take too many.

    `progress` is given the number of levels done.
    """
    pages: list[PrintPage] = []
    groups: dict[RulesFunction, _RulesGroup] = {}
    answers: list[tuple[Level, PrintSheet]] = []
    saves_ink = options.ink == "sparing"
    for done, (level, analysis) in enumerate(levels, 1):
        with guarded_painting():
            sheets, first = print_sheets_of(level, analysis, saves_ink), len(pages)
            answers += [(level, sheet) for sheet in sheets if sheet.is_answer and options.answers]
            for sheet in (each for each in sheets if not each.is_answer):
                if sheet.is_tokens and (board := pages[-1].picture):
                    sheet = replace(sheet, max_scale=min(sheet.max_scale, board.scale))
                own = lay_out_sheet(level, sheet, options, len(pages) + 1)
                if sheet.shared_rules:
                    group = groups.setdefault(sheet.shared_rules, _RulesGroup())
                    group.levels.append((level, analysis))
                    if sheet.notes and not own[0].blocks:
                        group.notes[len(pages)] = _notes_html(level, sheet)
                pages += own
        if len(pages) - first > MAX_PAGES:
            raise too_many_pages(level, len(pages) - first)
        progress(done)
    with guarded_painting():
        for make_rules, group in groups.items():
            rules, notes = make_rules(group.levels, saves_ink), "".join(group.notes.values())
            shared, notes_index = rules_pages(rules, notes, options.paper)
            for index in group.notes:
                pages[index] = replace(pages[index], notes_page=len(pages) + notes_index + 1)
            pages += shared
        return [*pages, *answer_pages(answers, options.paper)]


def _notes_html(level: Level, sheet: PrintSheet) -> str:
    return f"<p><b>Notes on {html_text(level.title)}.</b> {html_lines(sheet.notes)}</p>"


def small_print_warning(pages: Sequence[PrintPage]) -> str:
    """Return a sentence on the levels that come out too small to play on, if there are any."""
    titles = {page.heading: None for page in pages if _is_too_small(page)}
    if not titles:
        return ""
    first = f"“{one_line(next(iter(titles)))[:60]}”"
    which = f"{first} is" if len(titles) == 1 else f"{first} and {len(titles) - 1} more are"
    return f"{which} printed too small to play on with ease."


def _is_too_small(page: PrintPage) -> bool:
    if page.square:
        return page.square < MIN_PLAYABLE_SQUARE
    return page.picture is not None and page.picture.scale < page.picture.sheet.min_scale
