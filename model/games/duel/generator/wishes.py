"""What can be asked of a generated map."""

from typing import Annotated, Literal

from msgspec import Meta

from model.core.level import Value

MIN_RADIUS, MAX_RADIUS, MAX_COVER = 3, 30, 40
Style = Literal["ruins", "rings", "caves", "stones", "halls"]
Outline = Literal["hexagon", "round", "diamond", "hourglass", "oblong", "star"]


def _number(title: str, description: str, most: int, unit: str) -> Meta:
    extra = {"least": "Any", "unit": unit}
    return Meta(title=title, description=description, ge=0, le=most, extra=extra)


class MapWishes(Value, frozen=True):
    """A wish of 0 or "any" is left to chance."""

    radius: Annotated[
        int, _number("Radius", "From the middle to the edge", MAX_RADIUS, " fields")
    ] = 0
    cover: Annotated[int, _number("Cover", "The share of fields that are rock", MAX_COVER, "%")] = 0
    lights: Annotated[int, _number("Lights", "How many lie on the map", 200, " lights")] = 0
    symmetry: Annotated[
        Literal["symmetric", "turned", "mirrored", "asymmetric"],
        Meta(
            title="Symmetry",
            description="Casual bots make an asymmetric map fair, slowly",
        ),
    ] = "symmetric"
    style: Annotated[
        Literal["any", Style], Meta(title="Style", description="How its rocks are laid")
    ] = "any"
    outline: Annotated[
        Literal["any", Outline],
        Meta(title="Outline", description="If left open, a map of a given radius is a hexagon"),
    ] = "any"
