"""CoNLL-U. Each sentence is a paragraph, and keeps its word classes."""

import re
from collections.abc import Iterator, Sequence

from extraction.errors import InputError
from extraction.reading.annotation import MAX_SENTENCE_WORDS, Word, WordClass, class_of, find_tagset, sentence_of
from extraction.reading.paragraphs import Document, Paragraph, lines_of
from extraction.reading.sources import Source

ID, FORM, LEMMA, UPOS, XPOS, FEATURES, _, _, _, MISC = range(10)
NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
WORD_ID = re.compile(r"\d{1,9}(?:[-.]\d{1,9})?")
DIMINUTIVE = re.compile(r"\bdim\b|Degree=Dim")


def read(source: Source) -> Iterator[Paragraph]:
    sample = [row for line in source.sample.split("\n", 5000)[:5000] if len(row := line.split("\t")) > FEATURES]
    tags = [_tags(row) for row in sample if row[ID].isdigit()]
    tagset = find_tagset(list(zip(*tags, strict=True)))
    if sample and not tagset:
        source.reading.report.note(f"{source.label}: it has no word classes that Genus knows, so it will be tagged.")
    for line, rows, document in _sentences(source):
        yield sentence_of(list(_words(rows, tagset)), line, document, annotated=tagset is not None)


def _sentences(source: Source) -> Iterator[tuple[int, list[list[str]], Document]]:
    document = whole = Document(source.label)
    first, rows = 0, list[list[str]]()
    with source.text() as file:
        for number, line in enumerate(lines_of(file, source.label), 1):
            line = line.strip("\ufeff \t")
            is_word = bool(line) and not line.startswith("#")
            if rows and (not is_word or len(rows) >= MAX_SENTENCE_WORDS):
                yield first, rows, document
                rows = []
            if is_word:
                row = line.split("\t")
                if len(row) <= MISC or not WORD_ID.fullmatch(row[ID]):
                    raise InputError(
                        f"{whole.cite(number)}: a word's line needs a number and nine more fields, with tabs between."
                    )
                first = first if rows else number
                rows.append(row)
            elif match := NEW_DOCUMENT.match(line):
                document = whole.titled(match[1] or "")
    if rows:
        yield first, rows, document


def _tags(row: Sequence[str]) -> tuple[str, str]:
    return f"{row[UPOS]} {row[FEATURES]}", row[XPOS]


def _words(rows: Sequence[Sequence[str]], tagset: tuple[int, str] | None) -> Iterator[Word]:
    """The words as they were written: "del" stands for the rows "de" and "el", and takes the class of the first."""
    rows = [row for row in rows if "." not in row[ID]]
    place, glued = 0, False
    while place < len(rows):
        written = rows[place]
        first, _, last = written[ID].partition("-")
        count = max(0, int(last) - int(first) + 1) if last else 0
        parts = rows[place + 1 : place + 1 + count] or [written]
        spelled_out = "".join(part[FORM] for part in parts) == written[FORM]
        for part in parts if spelled_out else parts[:1]:
            word_class = class_of(_tags(part)[tagset[0]], tagset[1]) if tagset else None
            # The lemma of a diminutive is another word's.
            lemma = "" if word_class != WordClass.PLURAL or DIMINUTIVE.search(" ".join(_tags(part))) else part[LEMMA]
            yield Word((part if spelled_out else written)[FORM], word_class or WordClass.OTHER, lemma, glued)
            glued = True
        place, glued = place + 1 + count, "SpaceAfter=No" in written[MISC]
