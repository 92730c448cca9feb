"""Bronze, silver and gold: what a game asks for each, and who has earned which."""

from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import fields, replace

from model.core.bots import CASUAL, RANDOM, STRONG
from model.core.file_format import since_format
from model.core.level import L

State = TypeVar("State")

Medal = Literal["bronze", "silver", "gold"]
MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")
BOT_FOR_MEDAL: dict[Medal, str] = {"bronze": RANDOM, "silver": CASUAL, "gold": STRONG}

Benchmark = tuple[int, ...]
"""Figures that a level's medals are worked out from, such as its par. Many levels need none."""

Merit = tuple[float, ...]
"""Ranks results of one level, even from different matches. The higher is the better."""


def medal_field(medal: Medal, description: str, unit: str, most: int) -> Any:
    """Return the type of a level's field in which a designer sets a medal. 0 means automatic."""
    extra = {"unit": f" {unit}", "least": "Automatic", "medal": medal}
    meta = Meta(title=f"{medal.title()} medal", description=description, ge=0, le=most, extra=extra)
    return Annotated[int, meta, since_format(2, cosmetic=True)]


def without_medals(level: L) -> L:
    """Return the level without its designer's medals and proof, which format 1 cannot hold."""
    names = {f"{medal}_medal" for medal in MEDALS} & {field.name for field in fields(level)}
    return replace(level, proof="", **dict.fromkeys(names, 0))
