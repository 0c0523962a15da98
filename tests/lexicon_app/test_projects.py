import functools
import gzip
import http.server
import threading

import pytest
import wn
from django.conf import settings
from django.core.management import CommandError

from lexicon_app.corpora.models import Corpus
from lexicon_app.projects.models import Project
from tests.support import KITCHEN_TEXT, KITCHEN_WORDNET, exported, genus, lmf, written

pytestmark = pytest.mark.usefixtures("transactional_db")
LENDER = lmf({"1": (["animal"], []), "2": (["dog"], ["1"])}, name="lender")
BORROWER = lmf({"2": (["hond"], [])}, name="borrower", language="nl", requires="lender")


def stored_files():
    return {path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (LENDER[:400], "broken"),
        (LENDER, "language is 'en'"),
        (BORROWER, "borrows its relations from lender:1"),
    ],
    ids=range(4),
)
def test_a_bad_wordnet_leaves_nothing_behind(tmp_path, content, cause):
    before = stored_files()
    with pytest.raises(CommandError, match=f"mine.xml: .*{cause}"):
        genus("create_project", "p", "--language", "nl", "--wordnet", written(tmp_path / "mine.xml", content))
    assert not Project.objects.exists()
    assert stored_files() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create_project", "kitchen", "--language", "en"], "already a project"),
        (["create_project", "../up", "--language", "en"], "can't name a project"),
        (["create_project", "p", "--language", "xx"], "not a language code"),
        (["create_project", "p", "--language", "en", "--wordnet", "missing.xml"], "missing.xml: No such file"),
        (["create_project", "p", "--language", "en", "--wordnet", "nonesuch:1"], "not in wn's index"),
        (["add_corpus", "nowhere", "a.txt"], "no project 'nowhere'"),
        (["extract", "kitchen"], "no corpus"),
        (["retrain", "kitchen"], "Run an extraction first"),
        (["suggest", "kitchen", "word"], "run an extraction first"),
    ],
)
def test_a_command_answers_bad_input_with_its_cause(bare, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        genus(*arguments)


def test_a_wordnet_and_its_lender_come_by_id_from_the_index(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        wn.config.data_directory = tmp_path / "wn"
        written(tmp_path / "lender.xml.gz", gzip.compress(LENDER.encode()))
        written(tmp_path / "borrower.xml.gz", gzip.compress(BORROWER.encode()))
        for name in ("lender", "borrower", "gone"):
            wn.config.add_project(name)
            wn.config.add_project_version(name, "1", url=f"http://127.0.0.1:{server.server_port}/{name}.xml.gz")
        assert "borrower:1 and lender:1" in genus("create_project", "p", "--language", "nl", "--wordnet", "borrower:1")
        with pytest.raises(CommandError, match=r"gone:1: the download failed .*404"):
            genus("create_project", "q", "--language", "nl", "--wordnet", "gone:1")
        server.shutdown()
    assert Project.objects.get().open_index().parents("borrower-2") == ["lender-1"]


def test_one_bad_file_keeps_all_of_an_upload_out(bare, tmp_path, monkeypatch):
    monkeypatch.setattr("extraction.files.ENCODING_SAMPLE_BYTES", 100)
    monkeypatch.setattr("extraction.reading.shards.SHARD_CHARACTERS", 1000)
    before = stored_files()
    cut_short = written(tmp_path / "cut.txt.gz", gzip.compress(b"Other text.\n" + KITCHEN_TEXT.read_bytes() * 40)[:-20])
    with pytest.raises(CommandError, match=r"cut\.txt\.gz: .*cut short"):
        genus("add_corpus", "kitchen", KITCHEN_TEXT, cut_short)
    assert not Corpus.objects.exists()
    assert stored_files() == before


def test_the_same_text_twice_counts_once(project, tmp_path):
    before = exported(project, "candidates")
    assert "already in" in genus("add_corpus", "kitchen", KITCHEN_TEXT)
    genus("add_corpus", "kitchen", written(tmp_path / "again.gz", gzip.compress(KITCHEN_TEXT.read_bytes())))
    genus("extract", "kitchen")
    assert exported(project, "candidates") == before


def test_two_wordnets_in_the_project_s_language_are_ambiguous(tmp_path):
    with pytest.raises(CommandError, match="Name the one to grow"):
        genus(
            "create_project",
            "p",
            "--language",
            "en",
            "--wordnet",
            KITCHEN_WORDNET,
            "--wordnet",
            written(tmp_path / "b.xml", LENDER),
        )
