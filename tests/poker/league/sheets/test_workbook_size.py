import io
import zipfile

import openpyxl
import pytest

from poker.league.sheets.base import Choices, SheetError
from poker.league.sheets.cells import read_tabs


def archive_of(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("tags", "count", "limit"),
    [
        ("<c><v>1</v></c>", 1_000_000, "500,000 cells"),
        ("<x:c/>", 500_001, "500,000 cells"),
        ("<row/>", 500_001, "500,000 cells"),
        ("<si/>", 500_001, "500,000 cells"),
        ("<xf/>", 50_001, "50,000 styles"),
    ],
)
def test_an_oversized_workbook_is_refused_unparsed(monkeypatch, tags, count, limit):
    monkeypatch.delattr(openpyxl, "load_workbook")
    data = archive_of({"xl/part.xml": f"<all>{tags * count}</all>"})

    with pytest.raises(SheetError, match=f"at most {limit}"):
        read_tabs(data, Choices(), [])


def test_a_workbook_of_too_many_parts_is_refused():
    data = archive_of({str(number): "" for number in range(2001)})

    with pytest.raises(SheetError, match="at most 2,000 tabs"):
        read_tabs(data, Choices(), [])
