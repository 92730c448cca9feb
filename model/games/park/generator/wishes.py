"""What can be asked of a generated park."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from model.core.level import Value
from model.design.generator import Wanted

PathPlan = Literal["ring", "loops", "trail", "avenue", "plaza"]
ThemeName = Literal["zoo", "fair", "gardens"]
PATH_PLANS: tuple[PathPlan, ...] = get_args(PathPlan)
THEME_NAMES: tuple[ThemeName, ...] = get_args(ThemeName)


class ParkWishes(Value, frozen=True):
    """The wishes for a park. "any" leaves one to chance."""

    targets: Annotated[
        int, Meta(title="Attractions", description="The park grows with them", ge=1, le=40)
    ] = 8
    lake: Annotated[
        Wanted,
        Meta(title="Lake", description="Left to chance, most parks have one"),
    ] = "any"
    paths: Annotated[
        Literal["any", PathPlan],
        Meta(
            title="Paths",
            description="A ring walk; loops that meet; a winding trail; a formal avenue; "
            "or a plaza with walks that branch from it",
        ),
    ] = "any"
    theme: Annotated[
        Literal["any", ThemeName],
        Meta(title="Theme", description="Animals; rides and stalls; or fountains and flowers"),
    ] = "any"
