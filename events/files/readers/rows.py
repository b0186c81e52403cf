"""The rows of a sheet or a database dump, each turned into an event."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from events.files.columns import COLUMN_NAMED, COLUMNS, END, EVENT, HALL_FIELDS
from events.files.readers.batcher import NOT_TEXT, Batcher, as_line, closing_count
from events.files.readers.cells import json_object_in, text_of, value_of
from events.files.readers.headers import MAX_TITLE_ROWS, Column, header_in, whole_event_in
from events.files.readers.options import Notice
from events.files.readers.respelling import is_type
from events.files.spelling import Ambiguous, embedded, folded, number
from events.languages import Sentence
from events.model.ids import is_id
from events.model.malformed import Problem

# What a database's console draws between and under its rows.
_RULING = re.compile(r"[-+=_*:\s]+|\(\d+ (?:rows?|行记录)\)|\\\.")
_REMARKS = {"remark", "remarks", "note", "notes", "comment", "comments", "备注"}
_UNDECODED = re.compile("[\udc80-\udcff]")
_TWO_VALUES = Sentence("two columns give this field different values", "有两列给此字段不同的值")


class Rows:
    """Takes one file's rows in turn, sheet by sheet."""

    def __init__(self, batcher: Batcher, notice: Notice, *, maybe_escaped: bool = False) -> None:
        self._batcher = batcher
        self._notice = notice
        # A tab-separated dump may have doubled every backslash.
        self._maybe_escaped = maybe_escaped
        # Rows get sorted, so closing counts are added up and checked at the end.
        self._stated: list[tuple[Any, int]] = []
        self._told: set[object] = set()
        self.new_sheet()

    def new_sheet(self) -> None:
        self.columns: list[Column] | None = None
        self._titles = 0
        self._is_dump = False

    @property
    def hopeless(self) -> bool:
        """Whether it is too late for this sheet to have a header."""
        return self.columns is None and self._titles > MAX_TITLE_ROWS

    def add(self, cells: Sequence[Any], line: int) -> None:
        filled = [(place, cell) for place, cell in enumerate(cells) if cell is not None and cell != ""]
        if all(
            isinstance(cell, str) and (not text_of(cell) or _RULING.fullmatch(cell)) for _, cell in filled
        ):
            return
        if (whole := self._whole_event(cells, filled)) is not None:
            self.columns = self.columns or []
            self._add_whole(whole, line)
        elif not self._is_numbered(filled) and (header := header_in(cells)):
            self.columns = header
        elif self.columns is None:
            self._add_title(filled, line)
        elif self._is_dump or not self.columns:
            self._add_stray(filled, line)
        else:
            self._add_fields(filled, line)

    def finish(self) -> None:
        if self._stated:
            wrong = [stated for stated, _ in self._stated if not isinstance(stated, int)]
            total = wrong[0] if wrong else sum(stated for stated, _ in self._stated)
            self._batcher.close_count(total, self._stated[-1][1])

    def match_of(self, cells: Sequence[Any]) -> str | None:
        named = zip(self.columns or [], cells, strict=False)
        match = next((text_of(cell) for column, cell in named if column.field == "match"), "")
        return match if is_id(match) else None

    def _column(self, place: int) -> Column:
        return self.columns[place] if self.columns and place < len(self.columns) else Column("")

    def _is_numbered(self, filled: list[tuple[int, Any]]) -> bool:
        return any(self._column(place).field == "seq" and str(cell).isdigit() for place, cell in filled)

    def _add_title(self, filled: list[tuple[int, Any]], line: int) -> None:
        self._titles += 1
        words = [text_of(cell) for _, cell in filled]
        if len(words) >= 3 and any(map(is_type, words)) and any(word.isdigit() for word in words):
            self._refuse_once(
                "above",
                Sentence(
                    "this row looks like an event, but no header stands above it",
                    "此行像是事件，但上方没有表头",
                ),
                line,
            )

    def _whole_event(self, cells: Sequence[Any], filled: list[tuple[int, Any]]) -> str | None:
        for place, cell in filled:
            field = self._column(place).field
            if field == EVENT and json_object_in(cell):
                cell += self._run_on(cells, place)
            if field in (None, EVENT) and (whole := whole_event_in(cell)):
                self._is_dump = self._is_dump or field is None
                return whole
        return None

    def _run_on(self, cells: Sequence[Any], place: int) -> str:
        """The rest of a long event, where its column stands as in a sheet that paipu wrote."""
        columns = self.columns or []
        if any(column.field not in HALL_FIELDS for column in columns[place + 1 :]):
            return ""
        return "".join(str(more) for more in cells[len(columns) :] if more is not None)

    def _add_whole(self, text: str, line: int) -> None:
        readings = [text]
        if self._maybe_escaped and "\\" in text and "\\" not in text.replace("\\\\", ""):
            ours = {column.title for column in self.columns or []} >= set(COLUMNS) - set(HALL_FIELDS)
            readings += [] if ours else [text.replace("\\\\", "\\")]
            readings = [reading for reading in readings if isinstance(embedded(reading), dict)] or [text]
        encoded = readings[0].rstrip().encode(errors="surrogateescape")
        if len(readings) == 1:
            self._batcher.add_json(encoded, line)
            return
        doubt = Sentence(
            "its backslashes may or may not have been doubled by the dump: dump the table as CSV instead",
            "无法判断导出时反斜杠是否被加倍：请改用 CSV 导出该表",
        )
        self._batcher.refuse([Problem(doubt)], line, encoded)

    def _add_stray(self, filled: list[tuple[int, Any]], line: int) -> None:
        """A row of a dump that has no whole event."""
        found = next((text for _, cell in filled if (text := json_object_in(cell))), None)
        encoded = (found or "").encode(errors="surrogateescape")
        if found is None:
            self._batcher.refuse(
                [
                    Problem(
                        Sentence(
                            "no cell of this row holds an event as JSON",
                            "此行没有任何单元格含 JSON 格式的事件",
                        )
                    )
                ],
                line,
            )
        elif (stated := closing_count(encoded)) is not None:
            self._stated.append((stated, line))
        else:
            self._batcher.add_json(encoded, line)

    def _add_fields(self, filled: list[tuple[int, Any]], line: int) -> None:
        fields: dict[str, Any] = {}
        problems: list[Problem] = []
        strangers, zone = [], None
        has_payload = any(
            self._column(place).field == EVENT and json_object_in(cell) for place, cell in filled
        )
        for place, cell in filled:
            column = self._column(place)
            if isinstance(cell, str) and not cell.isascii() and _UNDECODED.search(cell):
                problems.append(Problem(NOT_TEXT, field=column.field))
            elif column.field is None or (has_payload and column.field in HALL_FIELDS):
                strangers += [place] if text_of(cell) else []
            else:
                zone = column.zone or zone
                try:
                    _fill(fields, column, value_of(cell, column.field))
                except Ambiguous as doubt:
                    problems.append(doubt.problem(column.field))
        if folded(str(fields.get("type"))) == END and "match" not in fields:
            self._stated.append((number(fields.get("seq", "")), line))
            return
        problems += _merge_payload(fields)
        problems += self._strangers(strangers, line, beside_payload=has_payload)
        if problems:
            self._batcher.refuse(problems, line, as_line(fields))
        else:
            self._batcher.add_fields(fields, line, zone)

    def _strangers(self, places: list[int], line: int, *, beside_payload: bool) -> list[Problem]:
        """Filled cells in columns that are no field. Remarks, a row index and a dump's own are left out."""
        problems = []
        for place in places:
            title = self._column(place).title
            if (beside_payload and title) or (place == 0 and not title) or folded(title) in _REMARKS:
                if (told := ("ignored", place)) not in self._told:
                    self._told.add(told)
                    self._notice(
                        Sentence(f"ignored the column {title!r}", f"已忽略列 {title!r}")
                        if title
                        else Sentence("ignored the untitled first column", "已忽略没有标题的第一列")
                    )
            elif not title:
                problems.append(
                    Problem(
                        Sentence(
                            f"cell {place + 1} has no header: quote a cell that holds the separator",
                            f"第 {place + 1} 个单元格没有表头：含分隔符的单元格请加引号",
                        )
                    )
                )
            else:
                near = get_close_matches(folded(title[:200]), COLUMN_NAMED, 1)
                fix = Sentence(
                    "unknown column; remove it, or name it meta.{}", "未知的列：请删除，或改名为 meta.{}"
                ).fill(title)
                if near:
                    fix = Sentence("unknown column; did you mean {!r}?", "未知的列，是否想写 {!r}？").fill(
                        COLUMN_NAMED[near[0]]
                    )
                self._refuse_once(title, fix, line, title)
        return problems

    def _refuse_once(self, key: str, message: str, line: int, field: str | None = None) -> None:
        if key not in self._told:
            self._told.add(key)
            self._batcher.refuse([Problem(message, field=field)], line)


def _fill(fields: dict[str, Any], column: Column, value: Any) -> None:
    name, part = str(column.field), column.part
    if value is None:
        return
    if part is None:
        if fields.setdefault(name, value) != value:
            raise Ambiguous(_TWO_VALUES)
        return
    whole = fields.setdefault(name, [] if isinstance(part, int) else {})
    if isinstance(part, int) and isinstance(whole, list):
        # An empty cell among the hands is a hand that isn't known.
        whole += [None] * ((part + 1 if name != "hands" else 4) - len(whole))
        whole[part] = value
    elif isinstance(part, str) and isinstance(whole, dict) and part not in whole:
        whole[part] = value
    else:
        raise Ambiguous(_TWO_VALUES)


def _merge_payload(fields: dict[str, Any]) -> list[Problem]:
    """Spread the JSON of the `event` column, which holds the fields that have no column, over the rest."""
    if EVENT not in fields:
        return []
    payload = embedded(fields.pop(EVENT))
    if isinstance(payload, str) and "type" not in fields and not payload.startswith("{"):
        # In English and in Chinese, a column of types may well be headed "event".
        payload = {"type": payload}
    if not isinstance(payload, dict):
        return [Problem(Sentence("is not a JSON object", "不是 JSON 对象"), field=EVENT)]
    differing = [name for name in payload if name in fields and str(payload[name]) != str(fields[name])]
    fields |= payload
    message = Sentence(f"differs between its own column and {EVENT!r}", f"在本列和 {EVENT!r} 列中的值不同")
    return [Problem(message, field=name) for name in differing]
