"""XML from a stranger, within limits."""

import io
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from model.errors import Refused
from model.files import jsontext
from model.files.disk import decode_text


def read_xml(data: bytes, most_elements: int) -> Element:
    depth, root, text = 0, Element(""), decode_text(data).lstrip()
    try:
        for count, (event, element) in enumerate(iterparse(io.StringIO(text), ("start", "end"))):
            root = root if count else element
            depth += 1 if event == "start" else -1
            if depth > jsontext.MAX_NESTING:
                raise Refused(
                    f"it is nested deeper than the limit of {jsontext.MAX_NESTING} levels"
                )
            if count > 2 * most_elements:
                raise Refused(f"it has more than the limit of {most_elements:,} XML elements")
    except ParseError as error:
        raise Refused(f"it is not valid XML: {error}") from None
    except DefusedXmlException:
        raise Refused("it declares XML entities, which are not read") from None
    return root
