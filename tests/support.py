"""The tests' small cast: the demo's kitchen, and ways to write a wordnet and to load an export."""

import csv
import io
import json
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np
import wn
from django.core.files.base import ContentFile
from django.core.management import call_command
from lxml import etree

from extraction.analysis.language import get_language
from extraction.analysis.shard import Analysis
from extraction.analysis.tagging import tag_with_spacy
from extraction.analysis.tokens import read_tokens
from extraction.evidence.gathering import gather
from extraction.reading.paragraphs import Paragraph
from extraction.reading.shards import shard_path, write_shards
from extraction.wordnet.choosing import choose_base
from extraction.wordnet.index import WordnetIndex
from extraction.wordnet.indexing import write_index
from extraction.wordnet.reader import read_lexicons
from extraction.wordnet.taxonomy import Taxonomy

DEMO = Path(__file__).parents[1] / "lexicon_app" / "demo"
KITCHEN_WORDNET, KITCHEN_TEXT = DEMO / "kitchen-wordnet.xml", DEMO / "kitchen.txt"


def lmf(synsets, *, name="tiny", language="en", requires=""):
    """WN-LMF from {synset: (words, parents)}. Each synset's ILI is "i" and its name, and its gloss names it."""
    senses = {}
    for synset, (words, _) in synsets.items():
        for word in words:
            senses.setdefault(word, []).append(synset)
    lines = [f'<Requires ref="{requires}" version="1"/>'] if requires else []
    for number, (word, own) in enumerate(senses.items()):
        lines.append(f'<LexicalEntry id="{name}-w{number}"><Lemma writtenForm={quoteattr(word)} partOfSpeech="n"/>')
        lines += [f'<Sense id="{name}-w{number}-{synset}" synset="{name}-{synset}"/>' for synset in own]
        lines.append("</LexicalEntry>")
    for synset, (_, parents) in synsets.items():
        lines.append(f'<Synset id="{name}-{synset}" ili="i{synset}" partOfSpeech="n">')
        lines += [] if requires else [f"<Definition>the concept {synset}</Definition>"]
        lines += [f'<SynsetRelation relType="hypernym" target="{name}-{parent}"/>' for parent in parents]
        lines.append("</Synset>")
    body = "\n".join(lines)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{name}" label="{name}" language="{language}" email="none@example.org" license="CC0" version="1">
{body}
</Lexicon></LexicalResource>"""


def extension(body, *, name="extra", of="tiny", version="1"):
    header = f'id="{name}" label="{name}" language="en" email="none@example.org" license="CC0" version="1"'
    lexicon = f'<LexiconExtension {header}><Extends ref="{of}" version="{version}"/>{body}</LexiconExtension>'
    return "\n".join([*lmf({}).split("\n")[:3], f"{lexicon}</LexicalResource>"])


def written(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def upload(name, content):
    return ContentFile(content.encode() if isinstance(content, str) else content, name)


def index_of(folder, *wordnets, language="en"):
    """The index of wordnets given as paths or as XML."""
    paths = [w if isinstance(w, Path) else written(folder / f"{n}.xml", w) for n, w in enumerate(wordnets)]
    lexicons = [lexicon for path in paths for lexicon in read_lexicons(path, path.name)]
    write_index(folder / "index", choose_base(lexicons, language), lexicons)
    return WordnetIndex(folder / "index")


def shard_of(folder, text):
    paragraphs = [Paragraph(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    return shard_path(folder, next(write_shards(paragraphs, folder)).checksum)


def evidence_of(folder, text, index=None, code="en"):
    """Text that is written "word/TAG", with a space between tokens, brings its own tags. spaCy tags any other."""
    language, tagged = get_language(code), [piece.rpartition("/") for piece in text.split()]
    by_hand = all(slash for _, slash, _ in tagged)
    tokens = read_tokens(shard_of(folder, " ".join(word for word, _, _ in tagged) if by_hand else text), language)
    tags = np.array([ord(tag) for _, _, tag in tagged], np.uint8) if by_hand else tag_with_spacy(tokens, language)[1]
    Analysis.of(tokens, tags, language).save(folder / "analysis")
    return gather({1: folder / "analysis"}, Taxonomy(index or index_of(folder)), language)


def votes_in(candidates):
    """The kinds of vote that are given as reasons."""
    return {reason["vote"] for reasons in candidates["reasons"] for reason in json.loads(reasons)}


def load_export(folder, export, *bases):
    """Validate an export, add it and its bases to a `wn` database of its own, and open them together."""
    dtd = etree.DTD(str(Path(__file__).parent / "data" / "exports.dtd"))
    assert dtd.validate(etree.parse(export)), dtd.error_log
    return load_with_wn(folder, *bases, export)


def load_with_wn(folder, *paths):
    wn.config.data_directory = folder / f"wn-{len(list(folder.glob('wn-*')))}"
    for path in paths:
        wn.add(path, progress_handler=None)
    own = [lexicon.specifier() for lexicon in wn.lexicons()]
    assert len(own) == len(paths)
    return wn.Wordnet(" ".join(own), expand="")


def genus(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=out)
    return out.getvalue()


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def exported(project, format_name):
    path = project.folder / "exported"
    genus("export", project.slug, "--format", format_name, "-o", path)
    return rows_of(path.read_text()) if format_name in ("candidates", "decisions") else path
