"""The fields by which the editor's list of shapes knows a track's shape or a park's area."""

from typing import Annotated, Protocol

from msgspec import Meta

from model.core.file_format import since_format

_FOR_THE_EDITOR = since_format(2, cosmetic=True)
MAX_NAME_LENGTH = 60

ShapeName = Annotated[str, Meta(title="Name", max_length=MAX_NAME_LENGTH), _FOR_THE_EDITOR]
Hidden = Annotated[bool, Meta(description="The editor does not draw it"), _FOR_THE_EDITOR]
Locked = Annotated[bool, Meta(description="The editor does not select it"), _FOR_THE_EDITOR]


class ListedShape(Protocol):
    """A shape that has those fields."""

    @property
    def name(self) -> str: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def locked(self) -> bool: ...
