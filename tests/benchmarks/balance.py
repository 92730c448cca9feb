"""Measures `gridwright balance` on ten unfair maps. Numbers as arguments choose among them."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from model.design.generating import generate, parse_order
from model.design.recipe import Recipe
from model.files.levels import load_level, save_level
from model.lab.study import playtest
from model.lab.workers import WorkerPool
from tests.benchmarks.common import report
from tests.support.duel_levels import arena, fort, shipped_maps, unfair_map


def generated(seed, **wants):
    return generate(parse_order("duel", wants.items()), Recipe(seed)).level


def unfair_maps():
    """Return the maps by name. They are unfair by lights, starts, rocks and head starts."""
    stones, catacombs, _, hourglass, vault, knife = shipped_maps()
    pen = [(5, -1), (5, 0), (4, 1), (4, 2), (6, -2), (4, 3), (3, 4)]
    spread = [(-4, 2), (-2, -2), (0, 3), (1, -4), (2, 0), (-1, 1), (-5, 5), (3, -6), (-3, 5)]
    return {
        "the unfair fort": fort("unfair"),
        "Standing Stones, less seat 1's lights": unfair_map(stones, 1),
        "Catacombs, with a head start": replace(catacombs, head_start_1=3),
        "Hourglass, less seat 2's lights": unfair_map(hourglass, 0),
        "The Vault, less seat 1's lights": unfair_map(vault, 1),
        "Knife Fight, with a head start": replace(knife, head_start_1=2),
        "seat 2 in a pen": arena((-3, 1), (6, 0), [*pen, (0, 0), (-1, -1)], spread),
        "the even fort, less seat 1's lights": unfair_map(fort("even"), 1),
        "generated ruins, less seat 1's lights": unfair_map(generated(1, style="ruins"), 1),
        "generated caves, less seat 2's lights": unfair_map(generated(4, style="caves"), 0),
    }


def best_share(level):
    with WorkerPool(2) as workers:
        return playtest(level, ("casual", "casual"), 2000, 987_654, workers).verdict.share.value


def main():
    mended, maps = 0, list(unfair_maps().items())
    for name, level in [maps[int(n)] for n in sys.argv[1:]] or maps:
        with tempfile.TemporaryDirectory() as folder:
            save_level(level, path := Path(folder) / "in.gwlevel")
            command = ["balance", path, "-o", out := Path(folder) / "out.gwlevel", "--json"]
            start = time.perf_counter()
            done = subprocess.run([sys.executable, "-m", "editor", *command], capture_output=True)
            seconds, data = time.perf_counter() - start, json.loads(done.stdout)
            before = data["before"]["share"]["value"]
            after = best_share(load_level(out)) if out.exists() else before
        strong = data["after"]["by_bots"][1]["share"]["value"]
        print(
            f"{name}: from {before:.1%} to {after:.1%} (strong {strong:.0%}), by {data['changes']} "
            f"fields, in {seconds:.0f} s; offers: {len(data['offers'])}",
            flush=True,
        )
        mended += before >= 0.7 and after <= 0.57 and data["changes"] <= 12 and seconds <= 120
    what = "maps brought from 70% or more to 57% or less, within 12 fields and 2 minutes"
    report(what, f"{mended} of {len(sys.argv[1:] or maps)}", "9 of 10", mended >= 9)


if __name__ == "__main__":
    main()
