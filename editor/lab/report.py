"""Export the lab's results as one HTML file, with its pictures embedded."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from editor.lab.chart import BarChart
from editor.lab.figures import told
from editor.lab.heat import HeatLayer
from model.errors import one_line
from model.games import title_of
from model.lab.charts import Bars
from model.lab.study import Report, Sweep
from play.look import LIGHT
from play.painting import painting
from play.pictures import picture_of, png_of, scene_of

_WIDE = 440
_STYLE = f"""
body {{ font: 15px/1.45 sans-serif; color: {LIGHT.text}; max-width: 920px; margin: 2em auto; }}
figure {{ display: inline-block; vertical-align: top; margin: 0 16px 16px 0; width: {_WIDE}px; }}
figcaption, th {{ font-weight: bold; text-align: left; }}
img {{ max-width: 100%; }}
table {{ border-collapse: collapse; }}
td, th {{ padding: 3px 24px 3px 0; border-bottom: 1px solid {LIGHT.line}; }}
li.bad {{ color: {LIGHT.error}; font-weight: bold; }}
"""


@painting()
def to_html(report: Report, sweep: Sweep | None, measures: Sequence[str] = ()) -> bytes:
    """Return the HTML file. A sweep shows the charts of `measures`, or by default all."""
    return "\n".join(_lines(report, sweep, measures)).encode()


def _text(words: object) -> str:
    return escape(one_line(str(words)))


def _lines(report: Report, sweep: Sweep | None, measures: Sequence[str]) -> Iterator[str]:
    plan, level = report.plan, report.plan.level
    title = f"{_text(level.title)}: a playtest"
    yield f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    yield f"<style>{_STYLE}</style><h1>{title}</h1>"
    yield f"<p>{title_of(level.game)}. {report.games:,} games with seed {plan.seed}, played by "
    yield f"{', '.join(plan.bots)}. Intervals are of 95%.</p><ul>"
    yield from (f'<li class="{f.tone}">{_text(f.text)}</li>' for f in report.findings)
    yield "</ul>"
    if report.rows:
        yield "<h2>On the level</h2>"
        scene = scene_of(level, LIGHT)
        layer = HeatLayer(scene)
        for heat in report.heat:
            layer.show_heat(heat)
            caption = heat.map.title + ("" if heat.weights else ": nowhere")
            yield _figure(caption, picture_of(scene, QSize(2 * _WIDE, 2 * _WIDE)), caption)
        yield "<h2>Charts</h2>"
        yield from map(_chart, report.charts)
        compared = any(row.change for row in report.rows.values())
        yield "<h2>Figures</h2><table><tr><th>For each game<th>This level"
        yield "<th>The baseline<th>Change" if compared else ""
        for row in report.rows.values():
            was = (row.change.before, told(row.change)) if row.change else ()
            yield "<tr>" + "".join(
                f"<td>{_text(c)}" for c in (row.figure.title, row.estimate, *was)
            )
        yield "</table>"
    if sweep:
        yield f"<h2>Sweep of {_text(sweep.option)}</h2>"
        charts = (chart for name, chart in sweep.charts.items() if name in measures or not measures)
        yield from (_chart(chart) for chart in charts if chart.bars)
    if report.failures:
        yield "<h2>Games that failed</h2><ul>"
        yield from (f"<li>Game {f.game}, seed {f.seed}: {_text(f.why)}" for f in report.failures)
        yield "</ul>"
    yield "</html>"


@painting()
def _chart(bars: Bars) -> str:
    chart = BarChart()
    chart.setFixedWidth(_WIDE)
    chart.show_bars(bars, LIGHT)
    chart.grab()  # lays the chart out, as showing it would
    image = QImage(2 * chart.plot.size(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    chart.plot.viewport().render(image)
    chart.deleteLater()
    return _figure(chart.chart.title, image, chart.accessibleDescription())


def _figure(caption: str, image: QImage, alt_text: str) -> str:
    source = f"data:image/png;base64,{b64encode(png_of(image)).decode()}"
    picture = f'<img alt="{_text(alt_text)}" src="{source}">'
    return f"<figure><figcaption>{_text(caption)}</figcaption>{picture}</figure>"
