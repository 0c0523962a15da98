from collections.abc import Iterator

from extraction.reading.paragraphs import Document, Paragraph, clean, stretches
from extraction.reading.sources import Source
from extraction.reading.wrapping import unwrap


def read(source: Source) -> Iterator[Paragraph]:
    document = Document(source.label)
    with source.text() as file:
        for line, text in unwrap(stretches(file, source.label)):
            yield Paragraph(line, clean(text), document)
