"""An exported page: its size, and its speed on a phone's screen with the processor slowed."""

import statistics
import sys
import tempfile
from pathlib import Path

from play.app.application import application
from tests.benchmarks.common import report
from tests.support.browser import CHROMIUM, NO_CHROMIUM, Visit, chromium, write_page
from tests.support.duel_levels import shipped_maps
from tests.support.racetrack_levels import shipped_tracks

SLOWED = 4

# A player inside the page, so that the driver's own delays are not counted.
_PLAYER = """
const pause = setTimeout.bind(window);
const frame = () => new Promise((resolve) => requestAnimationFrame(() => pause(resolve)));
const buttons = (selector = "button") => [...document.querySelectorAll(selector)];
async function found(find) {
    for (;;) { await frame(); const it = find(); if (it) return it; }
}
async function press(words) {
    const isIt = (each) => (each.ariaLabel ?? each.textContent).startsWith(words);
    (await found(() => buttons().find((each) => isIt(each) && !each.matches(":disabled")))).click();
}
window.firstMove = async (title) => {
    for (const words of [title, "Play alone", "Start here"]) await press(words);
    (await found(() => buttons(".pad [aria-disabled=false]")[0])).click();
    await found(() => app.textContent.includes("Round 2"));
    return performance.now();
};
// It takes every hint, so `strong` answers for its seat too, and the match is a real one.
window.playOut = async (title, bot) => {
    await frame();
    tasks.length = 1;  // the page's start is timed on its own
    for (const words of [title, bot, "Play against"]) await press(words);
    const next = ":is(.pad button, .give)[aria-disabled=false], #start-here:enabled, dialog[open]";
    while (!(await found(() => buttons(next)[0])).matches("dialog")) {
        if (buttons("#start-here")[0]) { await press("Start here"); continue; }
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "h", bubbles: true}));
        const hinted = () => buttons(".pad .pointed")[0]
            ?? (app.textContent.includes("bot would order") && buttons(".give")[0]);
        (await found(hinted)).click();
    }
};
window.tasks = [0];
new PerformanceObserver((list) => tasks.push(...list.getEntries().map((each) => each.duration)))
    .observe({type: "longtask"});
"""
# Chromium slows only the page's own thread. Without a worker the bots think there, on a timer.
_TIMED_BOTS = """
delete window.Worker;
window.answers = [];
const untimed = setTimeout;
window.setTimeout = (work, delay) => untimed(() => {
    const start = performance.now();
    work();
    if (delay === undefined) answers.push(performance.now() - start);
}, delay);
"""


def slowed_visit(browser, page, script="", **options):
    visit = Visit(browser, **{"device_scale_factor": 2} | options)
    visit.context.add_init_script(f"{{{_PLAYER}{script}}}")
    visit.page.wait_for_timeout(1500)  # while the browser starts its own window
    session = visit.context.new_cdp_session(visit.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    return visit.open(page)


def sizes(folder):
    whole = write_page(folder / "all.html", [*shipped_tracks(), *shipped_maps()])
    size = whole.stat().st_size
    report("all shipped tracks and maps in one page", f"{size / 1000:.0f} kB", "1 MB", size < 1e6)
    single = [write_page(folder / "one.html", [each]).stat().st_size for each in shipped_tracks()]
    result = f"{min(single) / 1000:.0f} to {max(single) / 1000:.0f} kB"
    report("each shipped track in a page of its own", result, "200 kB", max(single) < 200_000)
    return whole


def opening(browser, page):
    seconds = []
    for _ in range(7):
        visit = slowed_visit(browser, page)
        seconds.append(visit.page.evaluate("firstMove('Grand Prix')") / 1000)
        visit.context.close()
    report(
        f"from opening that page to the first move on the Grand Prix, slowed {SLOWED} times",
        f"median {statistics.median(seconds):.2f} s; {max(seconds):.2f} s at worst",
        "1.5 s",
        statistics.median(seconds) < 1.5,
    )


def played_out(browser, page, level, bot, figures, script="", **options):
    visit = slowed_visit(browser, page, script, **options)
    visit.page.evaluate("([title, bot]) => playOut(title, bot)", [level.title, bot])
    found = visit.page.evaluate(figures)
    assert not visit.errors, visit.errors
    visit.context.close()
    return [(each, level.title) for each in found]


def bots(browser, page, game, levels):
    cheap_frames = {"reduced_motion": "reduce", "device_scale_factor": 1}
    answers = sorted(
        answer
        for level in levels
        for bot in ("Casual", "Strong")
        for answer in played_out(browser, page, level, bot, "answers", _TIMED_BOTS, **cheap_frames)
    )
    (worst, title), (most, _) = answers[-1], answers[len(answers) * 99 // 100]
    report(
        f"{len(answers):,} answers of bots, hints and warnings on the shipped {game}, slowed",
        f"{worst:.0f} ms at worst, on {title}; 99% within {most:.0f} ms",
        "300 ms",
        worst < 300,
    )


def freezes(browser, page, levels):
    worst, title = max(
        t for each in levels for t in played_out(browser, page, each, "Strong", "tasks")
    )
    report(
        "the page's longest pause, from choosing a level to its results, slowed and animated",
        f"{worst:.0f} ms, on {title}",
        "no freeze: 200 ms",
        worst < 200,
    )


def main():
    if not CHROMIUM:
        sys.exit(NO_CHROMIUM)
    application(screen=False)
    tracks, maps = shipped_tracks(), shipped_maps()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        page = sizes(Path(folder))
        opening(browser, page)
        freezes(browser, page, [tracks[8], tracks[9], *maps[:2]])
        bots(browser, page, "tracks", tracks)
        bots(browser, page, "maps", maps)


if __name__ == "__main__":
    main()
