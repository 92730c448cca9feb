"""Export the lab's results as one HTML file, with its pictures embedded."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from editor.lab.bar_chart import BarChart
from editor.lab.heat_layer import HeatLayer
from editor.lab.measure_table import describe_change
from model.core.errors import one_line
from model.core.registry import title_of
from model.lab.charts import ChartData
from model.lab.study import Report, SweepReport
from play.graphics.image_export import encode_png, make_scene, scene_image
from play.graphics.paint_guard import guarded_painting
from play.ui.theme import LIGHT

_IMAGE_WIDTH = 440
_STYLE = f"""
body {{ font: 15px/1.45 sans-serif; color: {LIGHT.text}; max-width: 920px; margin: 2em auto; }}
figure {{ display: inline-block; vertical-align: top; margin: 0 16px 16px 0;
  width: {_IMAGE_WIDTH}px; }}
figcaption, th {{ font-weight: bold; text-align: left; }}
img {{ max-width: 100%; }}
table {{ border-collapse: collapse; }}
td, th {{ padding: 3px 24px 3px 0; border-bottom: 1px solid {LIGHT.line}; }}
li.bad {{ color: {LIGHT.error}; font-weight: bold; }}
"""


@guarded_painting()
def report_to_html(
    report: Report, sweep: SweepReport | None, measures: Sequence[str] = ()
) -> bytes:
    """Return the HTML file. A sweep shows the charts of `measures`, or by default all."""
    return "\n".join(_html_lines(report, sweep, measures)).encode()


def _escaped(words: object) -> str:
    return escape(one_line(str(words)))


def _html_lines(
    report: Report, sweep: SweepReport | None, measures: Sequence[str]
) -> Iterator[str]:
    plan, level = report.plan, report.plan.level
    title = f"{_escaped(level.title)}: a playtest"
    yield f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    yield f"<style>{_STYLE}</style><h1>{title}</h1>"
    yield f"<p>{title_of(level.game)}. {report.games:,} games with seed {plan.seed}, played by "
    yield f"{', '.join(plan.bots)}. Intervals are of 95%.</p><ul>"
    yield from (f'<li class="{f.tone}">{_escaped(f.text)}</li>' for f in report.findings)
    yield "</ul>"
    if report.rows:
        yield "<h2>On the level</h2>"
        scene = make_scene(level, LIGHT)
        layer = HeatLayer(scene)
        for heat in report.heat_maps:
            layer.show_heat(heat)
            caption = heat.spec.title + ("" if heat.weights else ": nowhere")
            yield _image_html(
                caption, scene_image(scene, QSize(2 * _IMAGE_WIDTH, 2 * _IMAGE_WIDTH)), caption
            )
        yield "<h2>Charts</h2>"
        yield from map(_chart_html, report.charts)
        compared = any(row.change for row in report.rows.values())
        yield "<h2>Figures</h2><table><tr><th>For each game<th>This level"
        yield "<th>The baseline<th>Change" if compared else ""
        for row in report.rows.values():
            was = (row.change.before, describe_change(row.change)) if row.change else ()
            yield "<tr>" + "".join(
                f"<td>{_escaped(c)}" for c in (row.measure.title, row.estimate, *was)
            )
        yield "</table>"
    if sweep:
        yield f"<h2>Sweep of {_escaped(sweep.option)}</h2>"
        charts = (chart for name, chart in sweep.charts.items() if name in measures or not measures)
        yield from (_chart_html(chart) for chart in charts if chart.bars)
    if report.failures:
        yield "<h2>Games that failed</h2><ul>"
        yield from (f"<li>Game {f.game}, seed {f.seed}: {_escaped(f.why)}" for f in report.failures)
        yield "</ul>"
    yield "</html>"


@guarded_painting()
def _chart_html(bars: ChartData) -> str:
    chart = BarChart()
    chart.setFixedWidth(_IMAGE_WIDTH)
    chart.show_chart(bars, LIGHT)
    chart.grab()  # lays the chart out, as showing it would
    image = QImage(2 * chart.plot.size(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    chart.plot.viewport().render(image)
    chart.deleteLater()
    return _image_html(chart.chart.title, image, chart.accessibleDescription())


def _image_html(caption: str, image: QImage, alt_text: str) -> str:
    source = f"data:image/png;base64,{b64encode(encode_png(image)).decode()}"
    picture = f'<img alt="{_escaped(alt_text)}" src="{source}">'
    return f"<figure><figcaption>{_escaped(caption)}</figcaption>{picture}</figure>"
