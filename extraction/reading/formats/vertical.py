"""Vertical files, as Sketch Engine and the Corpus Workbench have them: a word a line, with its tag and lemma."""

import html
import re
from collections.abc import Iterator, Sequence

from extraction.reading.annotation import MAX_SENTENCE_WORDS, Word, WordClass, class_of, find_tagset, sentence_of
from extraction.reading.paragraphs import Document, Paragraph, lines_of
from extraction.reading.sources import Source

STRUCTURE = re.compile(r"</?([A-Za-z?!][\w.:-]*)[^\t]*>")
BOUNDARIES = {"s", "sentence", "p", "paragraph", "head", "doc", "text"}
TITLES = [re.compile(rf"""\s{name}=(["'])(.+?)\1""") for name in ("title", "filename", "url", "id")]
# For a file that doesn't mark with <g/> where no space stood.
CLOSING = re.compile(r"[.,;:!?)\]”»%]+|['’](?:s|re|ve|ll|d|m)|n['’]t")
OPENING = {"(", "[", "“", "«", "¿", "¡"}
CLASS_SUFFIX = re.compile(r"-[a-z]$")


class _Columns:
    """Nothing in the file says what its columns are, so they are told by what they hold."""

    def __init__(self, sample: str) -> None:
        lines = [line.strip() for line in sample.split("\n", 5000)[:5000]]
        rows = [line.split("\t") for line in lines if line and not STRUCTURE.fullmatch(line)]
        self.width = min(20, max(map(len, rows), default=0))
        columns = [[row[place] if place < len(row) else "" for row in rows] for place in range(self.width)]
        self.tagset = find_tagset([[], *columns[1:]])
        likeness = {place: _likeness(columns[0], columns[place]) for place in range(1, self.width)}
        # A column that only lower-cases the word is more like it than its lemma is.
        lemmas = [place for place, share in likeness.items() if 0.4 < share < 1]
        self.lemma = lemmas[0] if lemmas else None

    def word(self, row: Sequence[str], glued: bool) -> Word:
        row = [*row, *[""] * (self.width - len(row))]
        form = html.unescape(row[0]) if ";" in row[0] else row[0]
        word_class = class_of(row[self.tagset[0]], self.tagset[1]) if self.tagset else None
        lemma = CLASS_SUFFIX.sub("", row[self.lemma]) if self.lemma and word_class == WordClass.PLURAL else ""
        return Word(form, word_class or WordClass.OTHER, lemma, glued)


def _likeness(forms: Sequence[str], others: Sequence[str]) -> float:
    same = sum(form.lower() == CLASS_SUFFIX.sub("", other).lower() for form, other in zip(forms, others, strict=True))
    return same / len(forms)


def read(source: Source) -> Iterator[Paragraph]:
    columns = _Columns(source.sample)
    if columns.width > 1 and not columns.tagset:
        source.reading.report.note(f"{source.label}: it has no word classes that Genus knows, so it will be tagged.")
    for line, words, document in _sentences(source, columns):
        yield sentence_of(words, line, document, annotated=columns.tagset is not None)


def _sentences(source: Source, columns: _Columns) -> Iterator[tuple[int, list[Word], Document]]:
    marks_glue = re.search(r"<g ?/>", source.sample)
    marks_sentences = re.search(r"(?m)^<(s|sentence)[ >]", source.sample)
    document = whole = Document(source.label)
    first, words, glued = 0, list[Word](), False
    with source.text() as file:
        for number, line in enumerate(lines_of(file, source.label), 1):
            line = line.strip("\ufeff \t")
            structure = match[1] if line.startswith("<") and (match := STRUCTURE.fullmatch(line)) else ""
            stopped = not marks_sentences and words and words[-1].form in (".", "!", "?") and line[:1].isupper()
            ended = structure in BOUNDARIES or stopped or (not line and not marks_sentences)
            if words and (ended or len(words) >= MAX_SENTENCE_WORDS):
                yield first, words, document
                words = []
            if structure in ("doc", "text") and not line.startswith("</"):
                title = next((found[2] for pattern in TITLES if (found := pattern.search(line))), "")
                document = whole.titled(html.unescape(title))
            elif structure:
                glued |= structure == "g"
            elif line:
                row = line.split("\t")
                if words and not marks_glue:
                    glued = bool(CLOSING.fullmatch(row[0])) or words[-1].form in OPENING
                first = first if words else number
                words.append(columns.word(row, glued))
                glued = False
    if words:
        yield first, words, document
