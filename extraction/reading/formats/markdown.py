"""Markdown, without its markup, code and front matter."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from extraction.reading.characters import as_superscript
from extraction.reading.formats.html import paragraphs_of
from extraction.reading.paragraphs import ITEM, Document, Paragraph, check_length, clean, stretches
from extraction.reading.sources import Source
from extraction.reading.wrapping import Joiner

FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?:\s|#[^\n]*\n)*+[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*\n", re.S)
# Footnote marks, a heading's {#id}, and the label of a link whose address stands in another stretch of a long file.
LEFTOVERS = re.compile(r"\[\^[^\]\s]{1,50}\]:?|\{[#.][^{}]{1,200}\}$|\[([^\[\]]{1,200})\]\[[^\[\]]{0,100}\]")


def read(source: Source) -> Iterator[Paragraph]:
    document = Document(source.label)
    for first, tokens, joiner in _parts(source):
        for number, token in enumerate(tokens):
            line = first + (token.map or [0])[0]
            if token.type == "inline":
                text = joiner.join("".join(_texts(token.children or [])).split("\n"))
                text = clean(LEFTOVERS.sub(r"\1", text))
                is_item = text and tokens[number - 2].type == "list_item_open"
                yield Paragraph(line, ITEM + text if is_item else text, document)
            elif token.type == "html_block":
                yield from (Paragraph(line + n - 1, text, document) for n, text in paragraphs_of(token.content))


def _parts(source: Source) -> Iterator[tuple[int, list[Token], Joiner]]:
    """The file in parts that end between blocks, each with the number of its first line."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    front = FRONT_MATTER.match(source.sample)
    skipped = front[0].count("\n") if front else 0
    first, held, joiner = skipped + 1, list[str](), Joiner([])
    definitions: dict[str, object] = {}
    with source.text() as file:
        for stretch in stretches(file, source.label):
            held, skipped = held + [line.replace("\0", "") for line in stretch[skipped:]], 0
            text = "\n".join(held).lstrip("\ufeff")
            check_length(len(text), source.label, "block")
            tokens, joiner = parser.parse(text, definitions), Joiner(held)
            # The last block may go on in the next stretch.
            last = max((n for n, token in enumerate(tokens) if token.level == 0 and token.map), default=0)
            done = (tokens[last].map or [0])[0] if tokens else len(held)
            yield first, tokens[:last], joiner
            first, held = first + done, held[done:]
    yield first, parser.parse("\n".join(held).lstrip("\ufeff"), definitions), joiner


def _texts(children: Sequence[Token]) -> Iterator[str]:
    raised = False
    for child in children:
        if child.type in ("text", "code_inline"):
            yield as_superscript(child.content) if raised else child.content
        elif child.type in ("softbreak", "hardbreak") or child.content.startswith("<br"):
            yield "\n"
        raised = child.content == "<sup>"
