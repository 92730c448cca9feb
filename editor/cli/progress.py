"""A progress bar, shown only on a terminal and only if the work takes a while."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from model.game import Progress, unwatched


@contextmanager
def progress_bar(doing: str, unit: str, total: int | None = None) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    from tqdm import tqdm

    scaled, over = total is None, threading.Event()
    with tqdm(
        desc=doing,
        unit=f" {unit}",
        total=total,
        unit_scale=scaled,
        delay=0.5,
        miniters=0,
        leave=False,
    ) as bar:

        def keep_ticking() -> None:
            # Some work reports nothing for seconds, such as the solver's first compilation.
            while not over.wait(0.6):
                bar.update(0)

        def report(done: int) -> None:
            bar.update(done - bar.n)

        ticker = threading.Thread(target=keep_ticking, daemon=True)
        ticker.start()
        try:
            yield report
        finally:
            over.set()
            ticker.join()
