from pathlib import Path

from model.files.levels import load_level
from tests.support.circuit_files import csv, winding_lap

IMPORT = ("import", "lap.csv", "-o", "lap.gwlevel")


def test_only_a_redrawn_track_has_its_par_and_size_in_the_json(run):
    Path("lap.csv").write_text(csv(winding_lap(), "x,y"))
    assert set(run(*IMPORT, "--json")[1]) == {"game", "path", "notes", "problems"}
    told = run(*IMPORT, "--par", "60", "--page", "A4", "--width", "5", "--json")[1]
    level = load_level(Path("lap.gwlevel"))
    assert (told["width"], told["height"], told["problems"]) == (level.width, level.height, [])
    assert told["par"] == run("solve", "lap.gwlevel", "--json")[1]["turns"]
    assert {node.width for node in level.shapes[0].nodes} == {5}  # a given width is not narrowed


def test_a_grid_of_characters_says_why_it_takes_no_par(run):
    Path("grid.track").write_text("XXXXXXGG\nXXXXXX  \nS       \n")
    status, told, *_ = run("import", "grid.track", "-o", "a.gwlevel", "--par", "40", "--json")
    assert status == 1 and "each of its characters is one square" in told["error"]
