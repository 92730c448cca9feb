"""Fuzzes one reader. It needs atheris, which is not pinned.

    .venv/bin/python -m tests.fuzz READER FOLDER [SECONDS]

Anything but a refusal is a failure. One input of each kind is kept in the folder, and it goes on.
"""

import sys
import traceback
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["model"], exclude=["model.racetrack.kernels"]):
    from model.errors import Refused
    from model.games import GAMES, game_named

    list(map(game_named, GAMES))
    from tests.readers import READERS


def attempt(data):
    try:
        read(data)
    except Refused:
        pass
    except Exception as error:
        ours = [
            each for each in traceback.extract_tb(error.__traceback__) if "model" in each.filename
        ]
        where = f"{Path(ours[-1].filename).stem}-{ours[-1].lineno}" if ours else "test"
        if not (path := folder / f"{name}-{type(error).__name__}-{where}").exists():
            path.write_bytes(data)


name, folder, seconds = sys.argv[1], Path(sys.argv[2]), [*sys.argv[3:], "600"][0]
(read, first), corpus = READERS[name], folder / f"{name}.corpus"
corpus.mkdir(parents=True, exist_ok=True)
for number, data in enumerate(first()):
    (corpus / str(number)).write_bytes(data)
warnings.simplefilter("error")  # a user would see numpy's
flags = [f"-max_total_time={seconds}", "-timeout=40", "-rss_limit_mb=2048"]
atheris.Setup([sys.argv[0], str(corpus), *flags, f"-artifact_prefix={folder / name}-"], attempt)
atheris.Fuzz()
