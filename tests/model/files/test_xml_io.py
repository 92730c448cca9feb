import pytest

from model.core.errors import Refused
from model.files.xml_io import read_xml


def declared(encoding, title):
    return f'<?xml version="1.0" encoding="{encoding}"?><a title="{title}"/>'


@pytest.mark.parametrize(
    ("says", "is_in", "title"),
    [
        ("windows-1251", "cp1251", "Сочи"),
        ("ISO-8859-2", "iso8859-2", "Poznań"),
        ("Shift_JIS", "shift_jis", "鈴鹿"),
        ("windows-1252", "cp1252", "„Groß“"),  # its last two letters are valid UTF-8 too
        # Editors save in another encoding and leave the declaration as it was.
        ("UTF-8", "utf-16", "Nürburg"),
        ("UTF-8", "cp1252", "Nürburg"),
        ("utf-16", "utf-8-sig", "Nürburg"),
        ("ISO-8859-1", "utf-8", "Nürburg"),
    ],
)
def test_text_is_read_in_its_encoding(says, is_in, title):
    assert read_xml(declared(says, title).encode(is_in), 9).get("title") == title


def test_a_stray_byte_is_refused_with_its_place():
    with pytest.raises(Refused, match="0xE9 on line 1, column 57"):
        read_xml(declared("UTF-8", "Nürburg ?").encode().replace(b" ?", b" \xe9"), 9)


def test_a_short_plain_entity_is_read():
    assert (
        read_xml(b'<!DOCTYPE a [<!ENTITY e "fill:none">]><a b="&e;"/>', 9).get("b") == "fill:none"
    )


@pytest.mark.parametrize(
    ("entities", "uses"),
    [
        ('<!ENTITY f "x"><!ENTITY e "&f;&f;">', 1),
        ('<!ENTITY f "x"><!ENTITY e "&#38;f;">', 1),
        ('<!ENTITY e "&#60;b/>">', 1),
        ('<!ENTITY e SYSTEM "beside.txt">', 1),
        ('<!ENTITY % p "x"><!ENTITY e "x">', 1),
        (f'<!ENTITY e "{"x" * 501}">', 1),
        (f'<!ENTITY e "{"x" * 500}">', 70_000),
    ],
    ids=["nested", "hidden nesting", "markup", "external", "parameter", "long", "many"],
)
def test_every_other_entity_is_refused(entities, uses):
    with pytest.raises(Refused, match="entities"):
        read_xml(f"<!DOCTYPE a [{entities}]><a>{'&e;' * uses}</a>".encode(), 9)
