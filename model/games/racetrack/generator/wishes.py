"""What can be asked of a generated track."""

from typing import Annotated, Literal

from msgspec import Meta

from model.core.level import Value
from model.design.generator import Wanted

MIN_PAR, MAX_PAR = 18, 200
Twistiness = Literal["gentle", "medium", "twisty"]


class TrackWishes(Value, frozen=True):
    """A wish of 0 or "any" is left to chance."""

    par: Annotated[
        int,
        Meta(title="Par", description="The turns of the best possible race", ge=0, le=MAX_PAR),
        Meta(extra={"least": "Any", "unit": " turns"}),
    ] = 0
    twistiness: Annotated[
        Literal["any", Twistiness],
        Meta(title="Twistiness", description="Long straights, or one bend after another"),
    ] = "any"
    page: Annotated[
        Literal["any", "a4", "letter", "a3"],
        Meta(title="Page", description="It prints on one such page, with squares of 3 mm or more"),
    ] = "any"
    fork: Annotated[Wanted, Meta(title="Fork", description="Two ways round an island")] = "any"
    crossing: Annotated[Wanted, Meta(title="Crossing", description="A figure of eight")] = "any"
    oil: Annotated[Wanted, Meta(title="Oil", description="Slicks on which no car steers")] = "any"
