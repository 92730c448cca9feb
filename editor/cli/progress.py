"""A progress bar, shown only on a terminal and only if the work takes a while."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from model.core.progress import Progress, no_progress


@contextmanager
def progress_bar(description: str, unit: str, total: int | None = None) -> Iterator[Progress]:
    """Yield a callback that takes the count done so far and shows it on standard error."""
    if not (sys.stderr and sys.stderr.isatty()):  # a windowed program has no streams
        yield no_progress
        return
    from tqdm import tqdm

    scaled, finished = total is None, threading.Event()
    with tqdm(
        desc=description,
        unit=f" {unit}",
        total=total,
        unit_scale=scaled,
        delay=0.5,
        miniters=0,
        leave=False,
    ) as bar:

        def keep_refreshing() -> None:
            # Some work reports nothing for seconds, such as the solver's first compilation.
            while not finished.wait(0.6):
                bar.update(0)

        def report(done: int) -> None:
            bar.update(done - bar.n)

        refresher = threading.Thread(target=keep_refreshing, daemon=True)
        refresher.start()
        try:
            yield report
        finally:
            finished.set()
            refresher.join()
