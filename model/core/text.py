"""Wording that messages of every kind share."""


def pluralise(count: float, noun: str) -> str:
    """Return the count with its noun, such as "1 line" or "1,200 lines"."""
    return f"{count:,.15g} {noun}{'' if count == 1 else 's'}"
