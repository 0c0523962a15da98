"""PDF. Its pages hold only placed lines, so paragraphs are rebuilt from where the lines stand."""

import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from statistics import median_low

import pypdfium2 as pdfium

from extraction.errors import InputError
from extraction.reading.formats.pdf_page import Line, Page
from extraction.reading.paragraphs import Document, Paragraph, clean
from extraction.reading.sources import Source
from extraction.reading.wrapping import BULLET, MAX_JOINED_LINES, Joiner, ends_sentence

# Running heads, line spacing and spelling are judged from this many pages at a time.
PAGES_AT_ONCE = 100
# PDFium may be used by only one thread at a time.
PDFIUM = threading.RLock()
PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:page|pagina|página|seite|p\.) )?(?:\d+|[ivx]+)(?: ?(?:/|of|van|de|von) ?\d+)?\W*"
)
SENTENCE_BREAK = re.compile(r"""(?<=[^\W\dA-Z]{4})[.!?]["”’)]? (?=[A-Z])""")


def read(source: Source) -> Iterator[Paragraph]:
    document = Document(source.label, "page")
    held: list[Line] = []
    for pages in _pages(source):
        lines = held[-1:] + _without_margins(pages)
        joiner, start = Joiner([line.text for line in lines], typeset=True), len(held[-1:])
        for line, continues in list(zip(lines, _continuations(lines), strict=False))[start:]:
            if held and (not continues or len(held) >= MAX_JOINED_LINES):
                yield _paragraph(held, joiner, document)
                held = []
            held.append(line)
    if held:
        yield _paragraph(held, joiner, document)


def _pages(source: Source) -> Iterator[list[list[Line]]]:
    with source.whole() as file:
        try:
            with PDFIUM:
                pdf = pdfium.PdfDocument(file)
                count, textless = len(pdf), 0
            try:
                for start in range(0, count, PAGES_AT_ONCE):
                    pages = [_lines(pdf, number) for number in range(start, min(count, start + PAGES_AT_ONCE))]
                    textless += sum(all(PAGE_NUMBER.fullmatch(line.text) for line in page) for page in pages)
                    source.reading.tell_progress(None if source.depth else start / count)
                    yield pages
            finally:
                with PDFIUM:
                    pdf.close()
        except pdfium.PdfiumError as error:
            cause = "needs a password. Save a copy without one" if "password" in str(error) else "is damaged"
            raise InputError(f"{source.label}: this PDF {cause}.") from error
    if textless == count:
        raise InputError(f"{source.label}: this PDF has no text. If it is a scan, put it through OCR first.")
    if textless > count / 4:
        source.reading.report.note(f"{source.label}: {textless} of its {count} pages have no text. Scans need OCR.")


def _lines(pdf: pdfium.PdfDocument, number: int) -> list[Line]:
    with PDFIUM, closing(pdf[number]) as page, closing(page.get_textpage()) as characters:
        return Page(characters).lines(number + 1)


def _without_margins(pages: Sequence[Sequence[Line]]) -> list[Line]:
    """Leave out page numbers, and running heads and feet: outermost lines that recur at the same height."""

    def pattern(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom / 3)

    ordered = [sorted(page, key=lambda line: line.bottom) for page in pages if page]
    outer = {line for page in ordered for line in (*page[:2], *page[-2:])}
    counts = Counter(map(pattern, outer))
    least = 2 if len(pages) < 6 else 3
    margins = {line for line in outer if counts[pattern(line)] >= least and not ends_sentence(line.text)}
    margins |= {line for line in outer if counts[pattern(line)] >= max(3, len(pages) / 2)}
    margins |= {line for page in ordered for line in (page[0], page[-1]) if PAGE_NUMBER.fullmatch(line.text)}
    lines = [line for page in pages for line in page]
    return [line for line in lines if line not in margins] or lines


def _continuations(lines: Sequence[Line]) -> Iterator[bool]:
    """Whether each line continues the paragraph of the one before."""
    steps = [(a.bottom - b.bottom) / a.height for a, b in pairwise(lines) if b.text[0].islower() and a.height]
    usual_step = median_low([step for step in steps if 0.5 < step < 3] or [1.2])
    yield False
    for number, (line, following) in enumerate(pairwise(lines)):
        step = (line.bottom - following.bottom) / (line.height or 1)
        turns = following.page != line.page or step < -1
        is_close = turns or step < 1.2 * usual_step
        same_size = abs(line.height - following.height) < 0.12 * line.height
        is_full = _is_full(line, following, lines[max(0, number - 6) : number + 7])
        if following.text[0].islower() and not ends_sentence(line.text):
            yield (is_full or is_close) and (same_size or (is_close and is_full))
        elif not (is_close and same_size and is_full) or BULLET.match(following.text):
            yield False
        else:
            is_indented = not turns and following.left > line.left + line.height / 2
            yield not (ends_sentence(line.text) and (is_indented or turns))


def _is_full(line: Line, following: Line, around: Sequence[Line]) -> bool:
    """Whether the next line's first word would not have fitted in this one's column."""
    edge = max(other.right for other in around if other is line or abs(other.left - line.left) < 3 * line.height)
    letter = (line.right - line.left) / len(line.text)
    return len(line.text) > 20 and line.right + letter * 1.4 * (len(following.text.partition(" ")[0]) + 2) > edge


def _paragraph(lines: Sequence[Line], joiner: Joiner, document: Document) -> Paragraph:
    texts = [line.text for line in lines]
    text = clean(joiner.join(texts))
    turns = {
        found.end(): line.page
        for number, (previous, line) in enumerate(pairwise(lines), 1)
        if line.page != previous.page and (found := SENTENCE_BREAK.search(text, len(joiner.join(texts[:number])) - 2))
    }
    return Paragraph(lines[0].page, text, document, turns=tuple(turns.items()))
