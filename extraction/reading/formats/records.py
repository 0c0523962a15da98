"""JSON Lines, and JSON that holds a list of records. A field is a column."""

import json
from collections.abc import Iterator
from itertools import chain, islice

from extraction.errors import InputError
from extraction.reading.columns import SAMPLE_ROWS, cell_paragraphs, choose_column, title_column
from extraction.reading.paragraphs import Document, Paragraph, lines_of
from extraction.reading.sources import Source

MAX_FIELD_DEPTH = 3
Record = tuple[int, dict[str, str]]


def read(source: Source) -> Iterator[Paragraph]:
    by_line = _has_a_record_a_line(source)
    records = _of_lines(source) if by_line else _of_whole(source)
    document = Document(source.label, "line" if by_line else "record")
    top = list(islice(records, SAMPLE_ROWS))
    names = list(dict.fromkeys(name for _, fields in top for name in fields))[:1000]
    if not names:
        return
    chosen = choose_column(source, names, [[fields.get(name, "") for name in names] for _, fields in top])
    title = title_column(names, chosen)
    for number, fields in chain(top, records):
        if fields and names[chosen] not in fields:
            source.reading.report.note(f"{document.cite(number)}: it has no text in the field “{names[chosen]}”.")
        own = document if title is None else document.titled(fields.get(names[title], ""))
        yield from cell_paragraphs(number, fields.get(names[chosen], ""), own)


def _has_a_record_a_line(source: Source) -> bool:
    first, _, rest = source.sample.strip().partition("\n")
    if first.strip() in ("{", "") or first.startswith("["):
        return False
    return source.suffix != ".json" or (first.rstrip().endswith("}") and rest.lstrip().startswith("{"))


def _of_lines(source: Source) -> Iterator[Record]:
    has_records, first_problem = False, ""
    with source.text() as file:
        for number, line in enumerate(lines_of(file, source.label), 1):
            if text := line.strip("\ufeff \t,"):
                try:
                    record = _parse(text, source.label, number)
                except InputError as error:
                    first_problem = first_problem or str(error)
                    source.reading.report.note(str(error))
                else:
                    has_records = True
                    yield number, dict(_fields(record))
    if first_problem and not has_records:
        raise InputError(first_problem)


def _of_whole(source: Source) -> Iterator[Record]:
    value = _parse(source.whole_text().lstrip("\ufeff").rstrip() or "[]", source.label, 1)
    if isinstance(value, dict):
        lists = [item for item in value.values() if isinstance(item, list) and item and isinstance(item[0], dict)]
        value = lists[0] if len(lists) == 1 else value
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        yield number, dict(_fields(record))


def _parse(text: str, name: str, line: int) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", "it is too deeply nested, or a number is too long")
        raise InputError(f"{name}, line {line}: this is not JSON ({cause}).") from error


def _fields(value: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """A record's texts. One inside another object is named like "article.body"."""
    name = ".".join(path) or "text"
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield name, "\n\n".join(value)
    elif isinstance(value, dict) and len(path) < MAX_FIELD_DEPTH:
        for key, item in value.items():
            yield from _fields(item, (*path, key))
