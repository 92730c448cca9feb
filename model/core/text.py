"""Wording that messages of every kind share."""

from collections.abc import Sequence

from model.core.errors import one_line

_MAX_NAMED = 4


def pluralise(count: float, noun: str) -> str:
    """Return the count with its noun, such as "1 line" or "1,200 lines"."""
    return f"{count:,.15g} {noun}{'' if count == 1 else 's'}"


def list_first_few(things: Sequence[object]) -> str:
    """Return the first few things as a list in words, with how many more there are."""
    names = [str(each) for each in things[:_MAX_NAMED]]
    if len(things) > len(names):
        names.append(f"{len(things) - len(names):,} more")
    return list_in_words(names)


def list_in_words(names: Sequence[str]) -> str:
    """Return all the names as in "A, B and C"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def quoted(text: str) -> str:
    """Return a name from the file, shortened and in quotes, for use in a note."""
    return f"“{one_line(text[:40])}{'…' if len(text) > 40 else ''}”"


def format_duration(seconds: int) -> str:
    """Return a duration as m:ss, or from an hour on as h:mm:ss."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def ordinal(place: int) -> str:
    """Return "1st", "2nd" and so on."""
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"
