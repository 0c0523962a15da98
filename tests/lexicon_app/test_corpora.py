import errno
import gzip
import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection

from extraction.errors import InputError
from extraction.reading import repeats, shards
from lexicon_app.corpora import reading, services
from lexicon_app.corpora.models import Shard
from lexicon_app.learning.suggestions import read_word_list
from tests.formats import in_every_format, pdf, separated, workbook, zipped
from tests.support import KITCHEN_TEXT, exported, genus, upload, written

TEXTS = KITCHEN_TEXT.read_text().splitlines()
DUTCH = (
    "Kruiden zoals dille en salie groeien in de meeste tuinen, en ze worden geplukt voordat de bloemen opengaan.\n" * 9
)
QUESTIONS = separated([["Question", "Answer"], ["What is dill, then?", "Dill is a herb."]])
URL = "/projects/kitchen/corpora/"


@pytest.fixture
def add(bare):
    def add(name, content, **options):
        options.setdefault("read_now", lambda share: None)
        return services.add_corpora(project=bare, files=[upload(name, content)], **options)[0][0]

    return add


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 2000)
    monkeypatch.setattr(repeats, "BATCH_CHARACTERS", 2000)


def contents(project):
    """Each paragraph in the project's shards, with its source."""
    return sorted(
        (text, shard.source(int(number)))
        for shard in Shard.objects.filter(corpus__project=project)
        for number, text in (line.split("\t") for line in shard.path(project).read_text().splitlines())
    )


def files_of(project):
    return {path for path in project.folder.rglob("*") if path.is_file()}


def test_the_same_text_gives_the_same_candidates_in_every_format(bare, tmp_path):
    found = {}
    for name, content in in_every_format(TEXTS).items():
        genus("add_corpus", "kitchen", written(tmp_path / name, content))
        genus("extract", "kitchen")
        found[name] = [row | {"source": ""} for row in exported(bare, "candidates")]
        services.delete_corpus(bare.corpora.get())
    assert len(found["a.txt"]) > 50
    assert [name for name in found if found[name] != found["a.txt"]] == []


def test_a_paragraph_counts_once_across_corpora_and_outlives_the_one_that_had_it_first(bare, add):
    first, second = add("first.txt", "Shared text.\nOnly first."), add("second.md", "Only second.\n\nShared text.")
    third, unrelated = add("third.gz", gzip.compress(b"Shared text.")), add("other.txt", "Other.")
    assert ("Shared text.", "first.txt, line 1") in contents(bare)
    assert (len(contents(bare)), second.repeats, third.repeats) == (4, 1, 1)
    analysed = second.shards.get()
    for deleted, source in [(first, "second.md, line 3"), (second, "third.gz, line 1")]:
        assert Shard.objects.filter(pk=analysed.pk).exists()
        services.delete_corpus(deleted)
        unread = list(bare.corpora.filter(is_read=False).order_by("id"))
        assert unrelated not in unread
        for corpus in unread:
            reading.read_corpus(corpus)
        assert [found for text, found in contents(bare) if text == "Shared text."] == [source]
    assert (len(contents(bare)), bare.corpora.get(pk=third.pk).repeats) == (2, 0)


def test_an_annotated_corpus_is_not_tagged_again(bare, add):
    # No tagger would take "quickly" and "ran" for nouns.
    words = "Herbs/NNS such/JJ as/IN quickly/NN and/CC ran/NN grow/VBP ./SENT".replace(" ", "\n").replace("/", "\t")
    add("odd.vert", f"<s>\n{words}\n</s>")
    genus("extract", "kitchen")
    assert {("quickly", "herb"), ("ran", "herb")} <= {
        (r["hyponym"], r["hypernym"]) for r in exported(bare, "candidates")
    }


def test_the_command_previews_chooses_a_column_reports_bad_members_and_notices_a_language(bare, tmp_path):
    before = files_of(bare)
    table, dutch = written(tmp_path / "qa.csv", QUESTIONS), written(tmp_path / "nl.txt", DUTCH)
    assert "qa.csv, row 2: Dill is a herb." in genus("add_corpus", "kitchen", table, "--preview", "--column", "answer")
    with pytest.raises(CommandError, match="Choose one of: Question, Answer"):
        genus("add_corpus", "kitchen", KITCHEN_TEXT, table)
    for text in (DUTCH, DUTCH * 100):
        with pytest.raises(CommandError, match=r"looks like Dutch.*--any-language"):
            genus("add_corpus", "kitchen", KITCHEN_TEXT, written(dutch, text))
    assert (files_of(bare), bare.corpora.count(), bare.drafts.count()) == (before, 0, 0)
    assert "Added nl.txt" in genus("add_corpus", "kitchen", dutch, "--any-language")
    assert "4 words of CSV or TSV, from the column “Answer”" in genus("add_corpus", "kitchen", table, "--column", "2")
    archive = written(tmp_path / "a.zip", zipped({"scan.pdf": pdf([[]]), "a.txt": "Sage grows."}))
    assert "a.zip/scan.pdf: this PDF has no text" in genus("add_corpus", "kitchen", archive)


def test_a_text_that_only_starts_in_another_language_is_added(add):
    assert add("mixed.txt", DUTCH * 60 + KITCHEN_TEXT.read_text() * 4).other_language == ""


def test_the_page_asks_before_a_long_run_and_where_it_is_unsure(bare, admin_client):
    files = [upload("qa.csv", QUESTIONS), upload("nl.txt", DUTCH), upload("<b>long.txt", "Dill <i>grows.\n" * 150_000)]
    for file, shown in zip(files, ["which column holds", "looks like Dutch", "Dill &lt;i&gt;grows."], strict=True):
        assert shown in admin_client.post(URL, {"files": [file]}, follow=True).content.decode()
    assert not bare.corpora.exists()
    table, dutch, long = bare.drafts.all()
    admin_client.post(f"{URL}preview/add/", {"drafts": f"{table.pk} {long.pk}"})
    assert not bare.corpora.exists()
    admin_client.post(f"{URL}preview/{table.pk}/column/", {"column": "Answer"})
    admin_client.post(f"{URL}preview/{dutch.pk}/discard/")
    assert admin_client.post(f"{URL}preview/add/", {"drafts": f"{table.pk} {long.pk}"}).url == "/projects/kitchen/"
    assert list(bare.corpora.order_by("id").values_list("name", "column")) == [("qa.csv", "Answer"), (long.name, "")]
    assert (bare.runs.count(), bare.drafts.count(), Path(dutch.file.path).exists()) == (1, 0, False)


def test_pasted_text_is_added_and_too_large_an_upload_is_not(bare, admin_client, settings):
    admin_client.post(URL, {"text": "Crème fraîche is a cream.\r\nSo it is."})
    reading.read_corpus(bare.corpora.get())
    assert contents(bare)[0] == ("Crème fraîche is a cream.", "Pasted text “Crème fraîche is a cream…”, line 1")
    settings.MAX_UPLOAD_BYTES = 5
    assert b"it is larger than" in admin_client.post(URL, {"files": [upload("a", "Some text.")]}, follow=True).content


@pytest.mark.usefixtures("small_shards")
def test_a_reader_that_is_killed_leaves_no_text_and_the_next_one_clears_up(bare, add):
    before, corpus = files_of(bare), add("kitchen.txt", KITCHEN_TEXT.read_bytes(), read_now=None)

    def die_after_some_shards():
        write, shards.SHARD_CHARACTERS = shards._Unwritten.write, 1500

        def write_or_die(*arguments):
            if len(list(bare.shard_folder.glob("*.txt"))) > 2:
                os.kill(os.getpid(), signal.SIGKILL)
            return write(*arguments)

        shards._Unwritten.write = write_or_die
        reading.read_corpus(corpus)

    connection.close()
    worker = multiprocessing.get_context("fork").Process(target=die_after_some_shards)
    worker.start()
    worker.join()
    strays = set(bare.shard_folder.glob("*.txt"))
    assert (worker.exitcode, len(strays), contents(bare)) == (-signal.SIGKILL, 3, [])
    assert "Added kitchen.txt" in genus("add_corpus", "kitchen", KITCHEN_TEXT)
    assert [text for text, _ in contents(bare)] == sorted(TEXTS)
    assert set(bare.shard_folder.glob("*.txt")) == {shard.path(bare) for shard in corpus.shards.all()} != strays
    services.delete_corpus(corpus)
    assert files_of(bare) == before


@pytest.mark.usefixtures("small_shards")
def test_corpora_that_are_read_twice_and_at_once_count_each_paragraph_once(bare, add):
    corpora = [add(f"{start}.txt", "\n".join(TEXTS[start : start + 24]), read_now=None) for start in (0, 8)]

    def read(corpus):
        reading.read_corpus(bare.corpora.get(pk=corpus.pk))
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(read, corpora * 2))
    assert [text for text, _ in contents(bare)] == sorted(TEXTS)
    assert sum(bare.corpora.values_list("repeats", flat=True)) == 16


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize("room", [0, 1, 6])
def test_a_full_disk_adds_nothing_and_leaves_nothing(bare, add, monkeypatch, room):
    before, writes = files_of(bare), iter(range(room))

    def filling(write):
        def write_if_there_is_room(*arguments):
            result = write(*arguments)
            if next(writes, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")
            return result

        return write_if_there_is_room

    monkeypatch.setattr(default_storage, "save", filling(default_storage.save))
    monkeypatch.setattr(Path, "write_bytes", filling(Path.write_bytes))
    with pytest.raises(InputError, match=r"disk .* is full"):
        add("kitchen.txt", KITCHEN_TEXT.read_bytes())
    assert (files_of(bare), bare.corpora.count(), bare.drafts.count()) == (before, 0, 0)


def test_a_corpus_cannot_be_deleted_while_another_is_compared_with_it(bare, add, monkeypatch):
    monkeypatch.setattr(reading, "PATIENCE_SECONDS", 0)
    corpus = add("first.txt", "Shared text.")
    with reading._turn(bare, lambda: None), pytest.raises(InputError, match="is being read"):
        services.delete_corpus(corpus)
    assert len(contents(bare)) == 1


@pytest.mark.parametrize(
    "content",
    [
        "dill\n\ncrème fraîche\nword\n",
        '"dill",\r\ncrème fraîche,\r\nword,'.encode("utf-16"),
        "Words to look up\nTerm\ndill\ncrème fraîche\nword",
        "sep=;\nNr;Lemma\n1;dill\n2;crème fraîche\n3;word\nTotal;3",
        workbook(List=[[None, "dill"], [None, "crème fraîche"], [None, "word"]]),
        workbook(List=[["My list"], [], ["Word", "Count"], ["dill", 3], ["crème fraîche", 1], ["word", 2]]),
    ],
    ids=range(6),
)
def test_a_word_list_loads_however_it_was_saved(tmp_path, content):
    assert read_word_list(written(tmp_path / "upload", content), "list") == ["dill", "crème fraîche", "word"]


@pytest.mark.parametrize("content", ["dill\nsage,herb", "word\n" + "x" * 101])
def test_a_bad_row_of_a_word_list_is_named(tmp_path, content):
    with pytest.raises(InputError, match=r"^list, row 2: "):
        read_word_list(written(tmp_path / "upload", content), "list")
