"""Export the lab's results as one HTML file, with its pictures embedded."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from editor.lab.bar_chart import BarChart
from editor.lab.heat_layer import HeatLayer
from editor.lab.heat_legend import legend_parts
from editor.lab.measure_table import describe_change
from editor.lab.timeline_chart import TimelineChart
from model.core.errors import one_line
from model.core.registry import title_of
from model.lab.charts import ChartData, HeatMapData
from model.lab.pack_study import LevelRow
from model.lab.study import Report, SweepReport
from model.lab.timelines import TimelineData
from play.graphics.image_export import encode_png, make_scene, scene_image, thumbnail
from play.graphics.paint_guard import guarded_painting
from play.ui.theme import LIGHT

_IMAGE_WIDTH = 440
_STYLE = f"""
body {{ font: 15px/1.45 sans-serif; color: {LIGHT.text}; max-width: 920px; margin: 2em auto; }}
figure {{ display: inline-block; vertical-align: top; margin: 0 16px 16px 0;
  width: {_IMAGE_WIDTH}px; }}
figcaption, th {{ font-weight: bold; text-align: left; }}
img {{ max-width: 100%; }}
img.legend {{ height: 18px; vertical-align: middle; }}
.pack img {{ max-width: 150px; }}
.pack ul {{ margin: 0; padding-left: 1em; }}
.figures td + td {{ white-space: nowrap; }}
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


@guarded_painting()
def pack_report_to_html(title: str, rows: Sequence[LevelRow]) -> bytes:
    """Return the HTML file of a whole pack: a row for each level, with all its findings."""
    lines = [*_opening(title), "<p>Intervals are of 95%.</p><table class='pack'><tr>"]
    lines.append("<th><th>Level<th>Games<th>Seats<th>Findings")
    for row in rows:
        picture = _source(thumbnail(row.level, QSize(300, 210), LIGHT))
        name = f"{row.number}. {_escaped(row.level.title)}<br>{title_of(row.level.game)}"
        found = _findings_html(row.report) if row.report else _escaped(row.findings_text)
        lines.append(f'<tr><td><img alt="" src="{picture}"><td>{name}<td>{row.games:,}')
        lines.append(f"<td>{_escaped(row.seats_text)}<td>{found}")
    return "\n".join([*lines, "</table></html>"]).encode()


def _opening(name: str) -> Iterator[str]:
    title = f"{_escaped(name)}: a playtest"
    yield f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    yield f"<style>{_STYLE}</style><h1>{title}</h1>"


def _findings_html(report: Report) -> str:
    items = (f'<li class="{each.tone}">{_escaped(each.text)}</li>' for each in report.findings)
    return f"<ul>{''.join(items)}</ul>"


def _escaped(words: object) -> str:
    return escape(one_line(str(words)))


def _html_lines(
    report: Report, sweep: SweepReport | None, measures: Sequence[str]
) -> Iterator[str]:
    plan, level = report.plan, report.plan.level
    yield from _opening(level.title)
    yield f"<p>{title_of(level.game)}. {report.games:,} games with seed {plan.seed}, played by "
    yield f"{', '.join(plan.bots)}. Intervals are of 95%.</p>"
    yield _findings_html(report)
    if report.rows:
        yield "<h2>On the level</h2><p>Lettered pins mark the hottest spots, from A down.</p>"
        scene = make_scene(level, LIGHT)
        layer = HeatLayer(scene)
        for heat in report.heat_maps:
            layer.show_heat(heat)
            picture = scene_image(scene, QSize(2 * _IMAGE_WIDTH, 2 * _IMAGE_WIDTH))
            yield _image_html(heat.spec.title, picture, heat.spec.title, _legend_html(heat))
        yield "<h2>Charts</h2>"
        yield from map(_chart_html, report.charts)
        yield from map(_timeline_html, report.timelines)
        compared = any(row.change for row in report.rows.values())
        yield "<h2>Figures</h2><table class=figures><tr><th>For each game<th>This level"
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
    return _image_html(chart.chart.title, _plot_image(chart), chart.accessibleDescription())


@guarded_painting()
def _timeline_html(timeline: TimelineData) -> str:
    chart = TimelineChart()
    chart.setFixedWidth(_IMAGE_WIDTH)
    chart.show_timeline(timeline, LIGHT)
    key = chart.accessibleDescription()
    return _image_html(timeline.spec.title, _plot_image(chart), key, _escaped(key))


def _plot_image(chart: BarChart | TimelineChart) -> QImage:
    chart.grab()  # lays the chart out, as showing it would
    image = QImage(2 * chart.plot.size(), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(2)
    chart.plot.viewport().render(image)
    chart.deleteLater()
    return image


def _legend_html(heat: HeatMapData) -> str:
    low, swatches, high = legend_parts(heat)
    if swatches.isNull():
        return low
    return f'{low} <img class="legend" alt="to" src="{_source(swatches.toImage())}"> {high}'


def _image_html(caption: str, image: QImage, alt_text: str, under: str = "") -> str:
    picture = f'<img alt="{_escaped(alt_text)}" src="{_source(image)}">'
    return f"<figure><figcaption>{_escaped(caption)}</figcaption>{picture}{under}</figure>"


def _source(image: QImage) -> str:
    return f"data:image/png;base64,{b64encode(encode_png(image)).decode()}"
