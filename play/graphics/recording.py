"""Recording what a scene paints, as SVG path data that a browser's canvas can paint again."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QPaintDevice,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QPolygonF,
    QTextItem,
    QTransform,
)

from play.graphics.paint_guard import guard_paint_method, guarded_painting

PATH_UNITS = 64  # path data is in whole numbers, so many to a unit of the scene

Mark = dict[str, Any]
"""A path or a text, with its colours. play/web/shell/stage/marks.ts describes the keys."""


def record(paint: Callable[[QPainter], None], zoom: float) -> list[Mark]:
    """Return the marks that `paint` makes in scene units, when seen at `zoom` pixels to a unit.

    Only plain colours are kept: no gradients, dashes, images or clipping.
    """
    device = _RecordingDevice(zoom)
    with guarded_painting(), QPainter(device) as painter:
        painter.scale(zoom, zoom)
        paint(painter)
    return device.engine.marks


def path_data(path: QPainterPath, units: float = PATH_UNITS) -> str:
    """Return a path as SVG path data. Its steps are relative, so repeated shapes compress well."""
    words, (x, y) = [], (0, 0)
    for outline in path.toSubpathPolygons(QTransform.fromScale(units, units)):
        steps = []
        for point in outline.toList():
            to_x, to_y = round(point.x()), round(point.y())
            steps.append(f"{to_x - x} {to_y - y}")
            x, y = to_x, to_y
        words.append(f"m{' '.join(steps)}{'z' if outline.isClosed() else ''}")
    return "".join(words).replace(" -", "-")


def css_colour(colour: QColor) -> str:
    return f"{colour.name()}{colour.alpha():02x}"


class _RecordingEngine(QPaintEngine):
    """Qt turns every other shape into a path or a polygon before it comes here."""

    def __init__(self, zoom: float) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.marks: list[Mark] = []
        self._to_scene = QTransform.fromScale(1 / zoom, 1 / zoom)

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def updateState(self, state: QPaintEngineState) -> None:
        """Each mark reads the painter's state for itself."""

    def drawPixmap(self, *arguments: Any) -> None:
        raise NotImplementedError

    @guard_paint_method
    def drawPath(self, path: QPainterPath) -> None:
        self._add_path(path, may_fill=True)

    @guard_paint_method
    def drawPolygon(  # type: ignore[override]
        self, points: Sequence[QPointF | QPoint], mode: QPaintEngine.PolygonDrawMode
    ) -> None:
        path, is_line = QPainterPath(), mode == QPaintEngine.PolygonDrawMode.PolylineMode
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        if not is_line:
            path.closeSubpath()
        self._add_path(path, may_fill=not is_line)

    @guard_paint_method
    def drawTextItem(self, origin: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        painter, middle = self.painter(), origin + QPointF(item.width() / 2, 0)
        m = QTransform.fromTranslate(middle.x(), middle.y()) * self._transform()
        matrix = [round(each, 4) for each in (m.m11(), m.m12(), m.m21(), m.m22(), m.dx(), m.dy())]
        self.marks.append(
            {
                "text": item.text(),
                "size": painter.font().pixelSize(),
                "matrix": matrix,
                "fill": css_colour(painter.pen().color()),
            }
        )

    def _transform(self) -> QTransform:
        return self.painter().worldTransform() * self._to_scene

    def _add_path(self, path: QPainterPath, may_fill: bool) -> None:
        pen, brush, transform = self.painter().pen(), self.painter().brush(), self._transform()
        mark: Mark = {"path": path_data(transform.map(path))}
        if may_fill and brush.style() != Qt.BrushStyle.NoBrush:
            is_winding = path.fillRule() == Qt.FillRule.WindingFill
            mark |= {
                "fill": css_colour(brush.color()),
                "rule": "nonzero" if is_winding else "evenodd",
            }
        if pen.style() != Qt.PenStyle.NoPen:
            width = pen.widthF() * abs(transform.determinant()) ** 0.5
            mark |= {"stroke": css_colour(pen.color()), "width": round(width, 3)}
        if mark["path"]:
            self.marks.append(mark)


class _RecordingDevice(QPaintDevice):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self.engine = _RecordingEngine(zoom)

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        kinds = QPaintDevice.PaintDeviceMetric
        answers = {kinds.PdmDevicePixelRatio: 1, kinds.PdmDepth: 32}
        answers[kinds.PdmDevicePixelRatioScaled] = round(self.devicePixelRatioFScale())
        answers |= dict.fromkeys((kinds.PdmWidth, kinds.PdmHeight), 2**20)
        return answers.get(metric, 96)  # the rest are resolutions, or are never used
