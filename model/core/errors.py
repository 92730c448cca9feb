"""Failures that are the input's fault. Their text is written for the user."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Refused(Exception):
    """An input, edit or action that cannot be taken. Its text gives the reason.

    From rules and file readers that is a clause in lower case, which is shown after a colon or by
    `as_sentence`. From edits and tools it is a whole sentence, which the status bar shows as it is.
    """


class SearchAbandoned(Refused):
    """A search reached its limit. This says nothing about whether an answer exists."""


class FileRefused(Refused):
    """A refusal that names its file."""


def one_line(text: str) -> str:
    """Return the text with a space in place of each line break or terminal escape."""
    return "".join(c if c.isprintable() else " " for c in text)


def as_sentence(why: str) -> str:
    """Return a refusal's text, which is worded to follow a colon, as a whole sentence."""
    return f"{why[:1].upper()}{why[1:]}."


@contextmanager
def with_path(path: Path) -> Iterator[None]:
    """Turn a refusal or an `OSError` inside the block into a `FileRefused` that names the file."""
    try:
        yield
    except FileRefused:
        raise
    except Refused as error:
        raise FileRefused(one_line(f"{path}: {error}")) from error
    except OSError as error:
        # Windows has several long sentences for this, in the user's language.
        cause = "No such file or directory" if isinstance(error, FileNotFoundError) else None
        raise FileRefused(one_line(f"{path}: {cause or error.strerror or error}")) from error
