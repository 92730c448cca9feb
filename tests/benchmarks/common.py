import statistics
import sys
import time


def report(what, figure, target, met):
    print(
        f"{'met   ' if met else 'MISSED'}  {what}\n        {figure}\n        target: {target}",
        flush=True,
    )


def forget():
    """So that the next solve starts from the level alone."""
    from model.racetrack import course, ground, guide, outlines, solver, spline

    for cache in (
        spline.centre_line,
        outlines.outline,
        ground._area,
        ground._ground,
        guide._guide,
        course.course_of,
        solver.survey_of,
    ):
        cache.cache_clear()


def timed_whole(work, times):
    """The median seconds from empty caches, and the result."""
    seconds = []
    for _ in range(times):
        forget()
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def megabytes(maxrss):
    return maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
