"""Fuzzes one reader. It needs atheris, which is not pinned.

    .venv/bin/python -m tests.tools.fuzz READER FOLDER [SECONDS]

Any exception but `Refused` is a failure. The first input that causes each kind of failure is saved
in the folder, and fuzzing goes on.
"""

import sys
import traceback
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["model"], exclude=["model.games.racetrack.solver.kernels"]
):
    from model.core.errors import Refused
    from model.core.registry import GAMES, game_named

    list(map(game_named, GAMES))
    from tests.support.readers import READERS


def try_input(data):
    try:
        read(data)
    except Refused:
        pass
    except Exception as error:
        model_frames = [
            each for each in traceback.extract_tb(error.__traceback__) if "model" in each.filename
        ]
        where = (
            f"{Path(model_frames[-1].filename).stem}-{model_frames[-1].lineno}"
            if model_frames
            else "test"
        )
        if not (path := folder / f"{name}-{type(error).__name__}-{where}").exists():
            path.write_bytes(data)


name, folder, seconds = sys.argv[1], Path(sys.argv[2]), [*sys.argv[3:], "600"][0]
(read, seed_inputs), corpus = READERS[name], folder / f"{name}.corpus"
corpus.mkdir(parents=True, exist_ok=True)
for number, data in enumerate(seed_inputs()):
    (corpus / str(number)).write_bytes(data)
warnings.simplefilter("error")  # a user would see numpy's warnings, so they count as failures
flags = [f"-max_total_time={seconds}", "-timeout=40", "-rss_limit_mb=2048"]
atheris.Setup([sys.argv[0], str(corpus), *flags, f"-artifact_prefix={folder / name}-"], try_input)
atheris.Fuzz()
