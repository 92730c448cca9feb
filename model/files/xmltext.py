"""XML from a stranger, within limits."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from model.errors import Refused
from model.files.disk import decode_text
from model.files.jsontext import MAX_NESTING


class _Shallow(TreeBuilder):
    depth = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Refused(f"it is nested deeper than the limit of {MAX_NESTING} levels")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def read_xml(data: bytes, most_elements: int) -> Element:
    text, parser = decode_text(data).lstrip(), XMLParser(target=_Shallow())
    if text.count("<") - text.count("</") > most_elements:
        raise Refused(f"it has more than the limit of {most_elements:,} XML elements")
    try:
        parser.feed(text)  # all at once: in pieces, a long attribute is read again with each
        root: Element = parser.close()
    except ParseError as error:
        raise Refused(f"it is not valid XML: {error}") from None
    except DefusedXmlException:
        raise Refused("it declares XML entities, which are not read") from None
    return root
