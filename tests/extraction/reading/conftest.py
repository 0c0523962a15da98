import pytest

from extraction.reading.corpus import read_corpus
from extraction.reading.sources import Report
from tests.support import written


@pytest.fixture
def report():
    return Report()


@pytest.fixture
def read(tmp_path, report):
    """The paragraphs of an upload, which is stored under no telling name."""
    return lambda name, content, **options: list(
        read_corpus(written(tmp_path / "upload", content), name, report=report, **options)
    )


@pytest.fixture
def texts(read):
    return lambda *file, **options: [paragraph.text for paragraph in read(*file, **options)]


@pytest.fixture
def cited(read):
    return lambda *file, **options: [(p.document.cite(p.place), p.text) for p in read(*file, **options)]
