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
        has_error = any(problem.severity == "error" for problem in analysis.problems)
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
                pages += (replace(page, has_level_error=has_error) for page in own)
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


def print_warnings(pages: Sequence[PrintPage]) -> list[str]:
    """Return a sentence on any levels that have errors, and one on any that come out too small."""
    faults = {
        "not fit to play: the editor lists what is wrong under Problems.": [
            page for page in pages if page.has_level_error
        ],
        "printed too small to play on with ease.": list(filter(_is_too_small, pages)),
    }
    return [f"{_subject(faulty)} {fault}" for fault, faulty in faults.items() if faulty]


def _subject(pages: Sequence[PrintPage]) -> str:
    """Return the start of a sentence about these pages' levels, such as “Oval” and 2 more are."""
    first, *others = dict.fromkeys(page.heading for page in pages)
    name = f"“{one_line(first)[:60]}”"
    return f"{name} and {len(others)} more are" if others else f"{name} is"


def _is_too_small(page: PrintPage) -> bool:
    if page.square:
        return page.square < MIN_PLAYABLE_SQUARE
    return page.picture is not None and page.picture.scale < page.picture.sheet.min_scale
