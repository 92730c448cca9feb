"""Writing Tiled's XML from content that has the layout of its JSON."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_TYPE_NAMES = {str: "string", bool: "bool", int: "int", float: "float"}


def xml_safe(text: str) -> str:
    """Return the text with a replacement character for each that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def typed_property(name: str, value: str | float) -> dict[str, Any]:
    """Return a custom property with the type of its value."""
    is_too_large = isinstance(value, int) and not -(2**31) <= value < 2**31  # for Tiled's int
    kind = "float" if is_too_large else _TYPE_NAMES[type(value)]
    return {"name": name, "type": kind, "value": value}


def xml_element(parent: Element | None, tag: str, content: dict[str, Any]) -> Element:
    """Return an element with the content's single values and properties, but not its lists."""
    attributes = {
        name: xml_safe(str(int(value) if isinstance(value, bool) else value))
        for name, value in content.items()
        # In JSON, the type of a map or a layer is what XML says with the tag.
        if not isinstance(value, list) and (name != "type" or tag in ("property", "object"))
    }
    if tag == "property" and isinstance(content["value"], bool):
        attributes["value"] = str(content["value"]).lower()
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if "properties" in content:
        holder = SubElement(element, "properties")
        for each in content["properties"]:
            xml_element(holder, "property", each)
    return element


def encode_xml(root: Element) -> bytes:
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True) + b"\n")
