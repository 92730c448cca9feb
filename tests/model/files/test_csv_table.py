import pytest

from model.core.errors import Refused
from model.files.csv_table import read_csv

CLEAN = "x,y\n1200.5,-2\n3.25,4\n5,6.125\n"
COLUMNS = [[1200.5, 3.25, 5], [-2, 4, 6.125]]

VARIANTS = {
    "clean": CLEAN.encode(),
    "BOM and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR only": CLEAN.replace("\n", "\r").encode(),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "quoted decimal commas": b'"x","y"\n"1200,5","-2"\n"3,25","4"\n"5","6,125"\n',
    "grouped thousands": b"x;y\n1.200,5;-2\n3,25;4\n5;6,125\n",
    "quoted thousands": b'x,y\n"1,200.5",-2\n3.25,4\n5,6.125\n',
    "typeset": "x;y\n1\u202f200,5;−2\n3,25;4\n5;6,125\n".encode(),
    "Windows-1252 title": ("Nürburg, 2024\nSurveyed in May\n\n" + CLEAN).encode("cp1252"),
    "blank rows": b"x,y\n\n1200.5,-2\n,\n3.25,4\n \n5,6.125\n\n\n",
    "no header": CLEAN[4:].encode(),
    "comments": b"# x,y\n1200.5,-2\n# the hairpin\n3.25,4\n5,6.125",
    "closing note": (CLEAN + "Exported on Monday\n").encode(),
    "spaces": b"  x   y\n1200.5  -2\n  3.25   4\n  5   6.125\n",
    "empty first column": b",x,y,\n,1200.5,-2,\n,3.25,4,\n,5,6.125,\n",
    "Excel's hint": b"sep=;\nx;y\n1200.5;-2\n3.25;4\n5;6.125\n",
    "repeated header": b"x,y\n1200.5,-2\nx,y\n3.25,4\n5,6.125\n",
}


@pytest.mark.parametrize("data", VARIANTS.values(), ids=VARIANTS)
def test_it_reads_like_the_clean_file(data):
    table = read_csv(data)
    assert [table.number_column(0), table.number_column(1)] == COLUMNS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("just words\nand more", "no rows of two or more numbers"),
        ("x,y\n1,2\n3,oops\n5,6", "line 3: 'oops' in column 2 is not a number"),
        ("x,y\n1,oops\n3,4\n5,6", "line 2: 'oops'"),
        ("x,y\n1,2\n3,4\nnan,6", "line 4: 'nan'"),
        ("x,y\n1,2\n3,4\n5", "line 4 has no value in column 2"),
        ("x,y\n#DIV/0!,2\n3,4\n5,6", "line 2: '#DIV/0!'"),
        ("x,y\n1,2\n#N/A,4\n5,6", "line 3: '#N/A'"),
        ("x,y\n1,2\n3,1e999\n5,6", "line 3: '1e999'"),
        ("x,y\n1,5,2,5\n3,5,4,5", "line 2 has 4 values for 2 columns"),
        ("x;y\n1,250;2\n3;4,500", "line 2: the comma in '1,250' may mark decimals or thousands"),
        ("x;y\n1,5;2\n3.5;4", "line 3: '3.5' does not use the decimal mark"),
        ("1,2\n" * 200_001, "limit of 200,000 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_broken_or_ambiguous_is_never_guessed(text, cause):
    with pytest.raises(Refused, match=cause):
        table = read_csv(text.encode())
        table.number_column(0), table.number_column(1)
