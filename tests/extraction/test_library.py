import gc
import re
import tempfile
import zipfile
from pathlib import Path

import pytest

from extraction.analysis import sampling
from extraction.analysis.tagging import LinearTagger
from extraction.library import InputError, extract
from tests.support import DEMO, KITCHEN_TEXT, KITCHEN_WORDNET, lmf, written


def test_the_documented_example(monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/library.md").read_text(), re.S)[1]
    monkeypatch.chdir(DEMO)
    exec(example, {})
    printed = capsys.readouterr().out
    assert len(re.findall(r"-> .* \(\d+%\)\n    .* \[kitchen.txt, line \d+\]", printed)) == 10
    assert printed.endswith("lemon basil -> kitchen-basil-n\n")


def test_a_large_archive_with_no_wordnet_leaves_nothing_behind(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(sampling, "SAMPLE_WORDS", 500)
    tagged, tag = [], LinearTagger.tag
    monkeypatch.setattr(LinearTagger, "tag", lambda *arguments: tagged.append(1) or tag(*arguments))
    with zipfile.ZipFile(tmp_path / "notes.zip", "w") as archive:
        archive.write(KITCHEN_TEXT, "kitchen.txt")
        archive.writestr("empty.txt", "")
    shares = []
    found = extract([tmp_path / "notes.zip", KITCHEN_TEXT], methods=["hearst", "definitions"], progress=shares.append)
    best = next(found.candidates("Marjoram"))
    assert tagged and "herb" in best.target and best.target_synset == ""
    assert all(sentence.source.startswith("notes.zip/kitchen.txt") for sentence in best.sentences) and best.sentences
    assert "empty.txt" in found.notices[0] and shares[-1] == 1
    assert list(scratch.glob("genus-*"))
    del found
    gc.collect()
    assert not list(scratch.glob("genus-*"))


def test_bad_input_names_its_cause(tmp_path):
    borrower = written(tmp_path / "borrower.xml", lmf({"a": (["ant"], [])}, requires="lender"))
    for corpora, options, cause in [
        ("absent.txt", {}, "absent.txt: there is no such file"),
        ([], {}, "at least one corpus"),
        (KITCHEN_TEXT, {"wordnets": borrower}, "borrows its relations from lender"),
        (KITCHEN_TEXT, {"wordnets": KITCHEN_WORDNET, "methods": ["web"]}, "needs a project"),
    ]:
        with pytest.raises(InputError, match=cause):
            extract(corpora, **options)
