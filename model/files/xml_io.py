"""Parse untrusted XML, with limits on its size, its depth and its entities."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from model.core.errors import Refused
from model.files.disk import MAX_BYTES
from model.files.encoding import decode_text_strictly
from model.files.json_io import MAX_NESTING

_MAX_ENTITY_LENGTH = 500
_ENTITY_REFUSAL = (
    f"it declares XML entities other than plain text of up to {_MAX_ENTITY_LENGTH} characters, "
    "which are not read"
)


class _DepthLimitedBuilder(TreeBuilder):
    """A tree builder that refuses elements nested deeper than `MAX_NESTING`."""

    depth = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Refused(f"it is nested deeper than the limit of {MAX_NESTING} levels")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def read_xml(data: bytes, max_elements: int) -> Element:
    """Return the root element. Refuses invalid XML, unsafe entities and too many elements."""
    text, parser = decode_text_strictly(data).lstrip(), XMLParser(target=_DepthLimitedBuilder())
    if text.count("<") - text.count("</") > max_elements:
        raise Refused(f"it has more than the limit of {max_elements:,} XML elements")
    references = text.count("&")

    def check_entity(name: str, is_parameter: bool, value: str | None, *origin: object) -> None:
        """Allow short plain-text entities, which cannot multiply.

        Illustrator uses them to abbreviate its namespaces and styles.
        """
        if is_parameter or value is None or len(value) > _MAX_ENTITY_LENGTH or {*value} & {*"&<"}:
            raise Refused(_ENTITY_REFUSAL)
        if references * len(value) > MAX_BYTES:
            raise Refused(f"its entities may grow past the limit of {MAX_BYTES // 2**20} MB")

    parser.parser.EntityDeclHandler = check_entity
    try:
        parser.feed(text)  # all at once: in pieces, a long attribute is read again with each
        root: Element = parser.close()
    except ParseError as error:
        raise Refused(f"it is not valid XML: {error}") from None
    except DefusedXmlException:
        raise Refused(_ENTITY_REFUSAL) from None
    return root


def local_name(element: Element) -> str:
    """Return the element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def elements_named(parent: Element, *tags: str) -> Iterator[Element]:
    """Iterate over the elements at any depth that have one of these tags, in any namespace."""
    return (each for each in parent.iter() if local_name(each) in tags)
