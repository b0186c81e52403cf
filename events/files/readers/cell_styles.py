"""Which of a workbook's cell styles make a number a date or a duration, and which mark text as text."""

from dataclasses import dataclass, field
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format

from events.files.sheets import EXACT_STYLE

_PART = "xl/styles.xml"
# Built-in formats whose code depends on the locale, so that openpyxl has none: East Asia's and Thailand's.
_LOCAL_DATES = {*range(27, 37), *range(50, 59), *range(71, 82)}


@dataclass(frozen=True, slots=True)
class CellStyles:
    """Each holds the numbers by which cells name their styles."""

    dates: set[int] = field(default_factory=set)
    durations: set[int] = field(default_factory=set)
    quoted: set[int] = field(default_factory=set)


def cell_styles(archive: ZipFile) -> CellStyles:
    styles = CellStyles()
    if _PART not in archive.namelist():
        return styles
    root = fromstring(archive.read(_PART))
    own = root.iterfind("{*}numFmts/{*}numFmt")
    codes = BUILTIN_FORMATS | {int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in own}
    named = root.iterfind("{*}cellStyles/{*}cellStyle")
    exact = {each.get("xfId") for each in named if each.get("name") == EXACT_STYLE}
    for number, style in enumerate(root.iterfind("{*}cellXfs/{*}xf")):
        format = int(style.get("numFmtId", "0"))
        code = codes.get(format)
        if format in _LOCAL_DATES if code is None else is_date_format(code):
            styles.dates.add(number)
        if code is not None and is_timedelta_format(code):
            styles.durations.add(number)
        if style.get("quotePrefix") in ("1", "true") or style.get("xfId", "") in exact:
            styles.quoted.add(number)
    return styles
