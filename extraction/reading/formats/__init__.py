"""The formats, and telling them apart. A format's module, and so its library, is imported only when a file needs it."""

import re
import zipfile
from collections import Counter
from typing import NamedTuple

from extraction.errors import InputError
from extraction.reading.sources import Source


class Format(NamedTuple):
    name: str
    #: "module:function" in this package.
    reader: str


TEXT = Format("plain text", "plain:read")
MARKDOWN = Format("Markdown", "markdown:read")
HTML = Format("HTML", "html:read")
PDF = Format("PDF", "pdf:read")
DOCX = Format("DOCX", "office:read_docx")
ODT = Format("ODT", "office:read_odt")
TEI = Format("TEI XML", "tei:read")
WIKI = Format("MediaWiki dump", "wiki:read")
TABLE = Format("CSV or TSV", "tables:read_separated")
XLSX = Format("XLSX", "tables:read_workbook")
JSON = Format("JSON", "records:read")
CONLLU = Format("CoNLL-U", "conllu:read")
VERTICAL = Format("vertical text", "vertical:read")

BY_SUFFIX = {
    suffix: found
    for found, suffixes in {
        MARKDOWN: ".md .markdown .mdown .rmd .qmd",
        HTML: ".html .htm .xhtml",
        TABLE: ".csv .tsv .tab",
        JSON: ".jsonl .ndjson .json",
        CONLLU: ".conllu",
        VERTICAL: ".vert .vrt .vertical",
    }.items()
    for suffix in suffixes.split()
}
BY_ROOT = {"html": HTML, "tei": TEI, "tei.2": TEI, "teicorpus": TEI, "teicorpus.2": TEI, "mediawiki": WIKI}
# What a saved web page brings along.
CODE = {".css", ".js", ".mjs", ".map", ".svg", ".download"}
OTHER_FILES = {
    (b"{\\rtf",): "an RTF file. Save it as DOCX",
    (b"\xd0\xcf\x11\xe0",): "an old Word or Excel file, or one with a password. Save it as DOCX or XLSX without one",
    (b"7z\xbc\xaf", b"Rar!\x1a"): "packed as 7z or RAR. Use zip, tar, gz, bz2, xz or zst",
}
# The first element, after any declaration, comments and document type.
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<(?:[\w-]+:)?([\w.-]+)[\s/>]", re.I | re.S
)
_CONLLU_WORD = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}")
_RECORD = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')


def format_of_package(source: Source, archive: zipfile.ZipFile) -> Format | None:
    """Office documents are zip files too."""
    names = set(archive.namelist())
    if "[Content_Types].xml" in names:
        if "xl/workbook.xml" in names:
            return XLSX
        if any(name.startswith("word/document") for name in names):
            return DOCX
    elif not {"mimetype", "content.xml"} <= names:
        return None
    elif b"opendocument.text" in source.head[:200] or source.suffix == ".odt":
        return ODT
    raise InputError(f"{source.label}: this kind of office file can't be read. Save it as DOCX, XLSX or PDF.")


def refuse_other_files(source: Source) -> None:
    for starts, remedy in OTHER_FILES.items():
        if source.head.startswith(starts):
            raise InputError(f"{source.label}: this is {remedy}.")


def format_of(source: Source) -> Format:
    """The content decides where it is unmistakable, and the name where it isn't."""
    refuse_other_files(source)
    if source.head.startswith(b"%PDF-") or (source.suffix == ".pdf" and b"%PDF-" in source.head[:1024]):
        return PDF
    if source.suffix in CODE:
        raise InputError(f"{source.label}: this is a script, a style sheet or a drawing, not text.")
    if source.suffix in (".pdf", ".docx", ".xlsx", ".zip") and source.head:
        raise InputError(f"{source.label}: this is damaged, or is not really a {source.suffix} file.")
    return _format_of_text(source)


def _format_of_text(source: Source) -> Format:
    root = match[1].lower() if (match := _ROOT.match(source.sample)) else ""
    lines = [line.strip() for line in source.sample.split("\n", 400)[:400] if line.strip()]
    words = [line for line in lines if not line.startswith("#")]
    if root in BY_ROOT:
        return BY_ROOT[root]
    if words and 2 * sum(bool(_CONLLU_WORD.fullmatch(line)) for line in words) > len(words):
        return CONLLU
    if source.suffix in BY_SUFFIX:
        return BY_SUFFIX[source.suffix]
    if _is_vertical(lines):
        return VERTICAL
    if root and (source.suffix == ".xml" or source.sample.lstrip().startswith("<?xml")):
        raise InputError(f"{source.label}: this XML starts with <{root}>, so it is neither TEI nor a MediaWiki dump.")
    if _RECORD.match(source.sample):
        return JSON
    return TABLE if _is_tabbed(lines) else TEXT


def _is_vertical(lines: list[str]) -> bool:
    tokens = [line.partition("\t")[0] for line in lines if not line.startswith("<")]
    has_structure = any(re.match(r"<(?:s|p|doc|text)[ >]", line) for line in lines)
    is_tagged = 10 * sum("\t" in line for line in lines) > 9 * len(tokens) and "." in tokens
    return (has_structure or is_tagged) and 10 * sum(" " not in token for token in tokens) > 9 * len(tokens) > 0


def _is_tabbed(lines: list[str]) -> bool:
    """As a spreadsheet saves "text", and as numbered sentences are published."""
    rows = [line.split("\t") for line in lines]
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if width < 2 or count < max(3, 0.9 * len(rows)):
        return False
    return any(all(" " not in row[place] for row in rows if len(row) == width) for place in range(width))
