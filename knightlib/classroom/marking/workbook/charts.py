"""openpyxl saves only some of a chart's settings, so a teacher's charts are put back whole."""

import io
import re
import zipfile
from collections import defaultdict
from typing import Any

from openpyxl.chart.chartspace import ChartSpace
from openpyxl.chart.reader import read_chart
from openpyxl.xml.functions import fromstring, tostring

CHART = re.compile(r"xl/charts/chart\w*\.xml")
DRAWING = re.compile(r"xl/drawings/drawing\w*\.xml")
SHAPE = re.compile(rb"<(?:xdr:)?(?:sp|cxnSp)[ >]")


def own_charts(content: bytes, book: Any) -> list[bytes]:
    """Each chart as it is in the file."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        charts = [archive.read(name) for name in archive.namelist() if CHART.fullmatch(name)]
        drawings = [archive.read(name) for name in archive.namelist() if DRAWING.fullmatch(name)]
    loaded = sum(len(sheet._charts) for sheet in book.worksheets + book.chartsheets)
    if loaded < len(charts) or any(map(SHAPE.search, drawings)):
        raise ValueError(
            "marks.xlsx has a text box, a shape or a rare kind of chart, which would be lost. "
            "Nothing was changed. Move it to another file, and mark again."
        )
    # One that refers to another part of the file cannot be copied alone.
    return [xml for xml in charts if not re.search(rb" r:(id|embed)=", xml)]


def _as_rewritten(xml: bytes) -> Any:
    tree: Any = fromstring(xml)
    return tostring(read_chart(ChartSpace.from_tree(tree))._write())  # type: ignore[no-untyped-call]


def with_own_charts(content: bytes, charts: list[bytes]) -> bytes:
    originals = defaultdict(list)  # by what openpyxl writes in their place
    for xml in charts:
        originals[_as_rewritten(xml)].append(xml)
    whole = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as saved, zipfile.ZipFile(whole, "w") as archive:
        for entry in saved.infolist():
            part = saved.read(entry)
            archive.writestr(entry, originals[part].pop(0) if originals.get(part) else part)
    return whole.getvalue()
