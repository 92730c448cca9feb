"""A choice of one of a box's nine places: its corners, the middles of its sides, or its centre."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QRadioButton, QSizePolicy

_NAMES = (
    *("Top left", "Top", "Top right"),
    *("Left", "Centre", "Right"),
    *("Bottom left", "Bottom", "Bottom right"),
)


class AnchorPicker(QFrame):
    """Three rows of three radio buttons, with the centre chosen at first."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons = {name: QRadioButton() for name in _NAMES}
        self._group, grid = QButtonGroup(self), QGridLayout(self)
        grid.setContentsMargins(8, 5, 2, 5)
        grid.setSpacing(3)
        for number, (name, button) in enumerate(self.buttons.items()):
            button.setAccessibleName(name)
            button.setToolTip(name)
            self._group.addButton(button, number)
            grid.addWidget(button, *divmod(number, 3))
        self.buttons["Centre"].setChecked(True)
        self._group.idClicked.connect(self.changed)

    @property
    def anchor(self) -> tuple[float, float]:
        """The chosen place, as shares of the box's width and height from its top left corner."""
        down, across = divmod(self._group.checkedId(), 3)
        return across / 2, down / 2
