"""The fields by which the editor's list of shapes knows a track's shape or a park's area."""

from typing import Annotated

from msgspec import Meta

from model.core.file_format import since_format

_FOR_THE_EDITOR = since_format(2, cosmetic=True)

ShapeName = Annotated[str, Meta(title="Name", max_length=60), _FOR_THE_EDITOR]
Hidden = Annotated[bool, Meta(description="The editor does not draw it"), _FOR_THE_EDITOR]
Locked = Annotated[bool, Meta(description="The editor does not select it"), _FOR_THE_EDITOR]
