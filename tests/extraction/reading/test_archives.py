import gzip
import random
import tarfile
import zipfile

import pytest

from extraction.errors import InputError
from extraction.reading import limits, preview, sources
from extraction.reading.corpus import read_corpus
from tests.formats import pdf, tarred, zipped
from tests.support import written

HERB = "Dill is a herb."


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_a_bad_file_is_reported_and_the_rest_load(cited, report, pack):
    files = {"scan.pdf": pdf([[]]), "in/a.txt": HERB, "cut.gz": gzip.compress(b"Lost.")[:-9], "b.md": "\n*Sage* too."}
    clutter = {"__MACOSX/._a.txt": b"\0\5", ".git/config": "[core]", "Thumbs.db": b"\0"}
    assert cited("all", pack(files | clutter)) == [("all/in/a.txt, line 1", HERB), ("all/b.md, line 2", "Sage too.")]
    assert [problem.split(":")[0] for problem in report.problems] == ["all/scan.pdf", "all/cut.gz"]
    assert report.contents == "plain text, Markdown"


def test_a_member_with_a_wrong_checksum_or_a_password_is_reported(texts, report):
    archive = bytearray(zipped({"locked": "Secret.", "bad": "Basil.", "good": HERB}, zipfile.ZIP_STORED))
    archive[archive.index(b"PK\1\2") + 8] |= 1
    assert texts("a.zip", bytes(archive).replace(b"Basil", b"Bazil")) == [HERB]
    assert "password" in report.problems[0]
    assert "a.zip/bad: the compressed data is damaged" in report.problems[1]


def test_an_archive_with_nothing_to_read_gives_the_first_cause(texts):
    with pytest.raises(InputError, match=r"^a\.zip: the archive has no text.*a\.zip/scan\.pdf.*OCR"):
        texts("a.zip", zipped({"scan.pdf": pdf([[]])}))


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz", "w:bz2", "w:zst"])
def test_an_archive_that_was_cut_short_is_refused_whole(texts, monkeypatch, mode):
    monkeypatch.setattr(sources, "ENCODING_SAMPLE_BYTES", 2000)
    archive = tarred({f"{n}.txt": random.Random(n).randbytes(30_000).hex(" ", 3) for n in range(20)}, mode)
    with pytest.raises(InputError, match=r"^a\.tar: .*cut short"):
        texts("a.tar", archive[: len(archive) * 7 // 8])


def test_no_path_and_no_link_leads_out_of_an_archive(texts, tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("Not part of the upload.")
    link = tarfile.TarInfo("link.txt")
    link.type, link.linkname = tarfile.SYMTYPE, str(outside)
    paths = {"../escaped.txt": HERB, str(outside): "Sage is one too."}
    assert texts("a.tar", link.tobuf() + tarred(paths, "w")) == texts("a.zip", zipped(paths)) == list(paths.values())
    assert outside.read_text() == "Not part of the upload."
    assert not list(tmp_path.parent.rglob("escaped.txt"))


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("UNPACKED_BYTES", 100_000, "unpacks to more than 0 GB"),
        ("FREE_BYTES", 0, "more than 250 times its size"),
        ("ARCHIVE_MEMBERS", 2, "more than 2 files"),
        ("LAYERS", 2, "more than 2 layers"),
    ],
)
def test_past_a_limit_the_whole_upload_is_refused(texts, monkeypatch, limit, value, cause):
    archive = zipped({"good.txt": HERB, "more.tar.gz": tarred({"blank.txt": " " * 900_000 + HERB})})
    assert texts("a.zip", archive) == [HERB, HERB]
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=f"^a.zip: .*{cause}"):
        texts("a.zip", archive)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.txt": data})])
def test_a_file_that_only_repeats_itself_is_refused_before_a_paragraph_is_read(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "FREE_BYTES", 5_000_000)
    with pytest.raises(InputError, match="times its size"):
        next(read_corpus(written(tmp_path / "a", pack(b"a\n" * 4_000_000))))


def test_a_preview_that_runs_out_of_time_is_incomplete_and_no_refusal(tmp_path, monkeypatch):
    path = written(tmp_path / "a.zip", zipped({"a.txt": HERB}))
    assert preview.preview(path, "a.zip", "en").complete
    monkeypatch.setattr(preview, "PATIENCE_SECONDS", -1)
    assert preview.preview(path, "a.zip", "en") == preview.Preview()
