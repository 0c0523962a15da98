"""How much Genus will read. docs/corpora.md gives these figures to users."""

from extraction.errors import InputError

MB = 2**20
GB = 2**30
UNPACKED_BYTES = 512 * GB
# Text shrinks to about a fifth, and annotated text to a twentieth. A small file may unpack to FREE_BYTES regardless.
EXPANSION = 250
FREE_BYTES = 64 * MB
ARCHIVE_MEMBERS = 500_000
# A .tar.gz is two layers.
LAYERS = 6
# Also of a paragraph, a cell and a wiki page.
LINE_CHARACTERS = 50_000_000
# HTML and JSON are parsed whole.
WHOLE_CHARACTERS = 100_000_000
# So is a workbook's table of strings.
WORKBOOK_BYTES = 1 * GB
XML_DEPTH = 1_000
SHEET_CHARACTERS = 100_000_000
SHEET_ROWS = 1_000_000


class PastLimit(InputError):
    """The upload as a whole is too much. A fault in one file of an archive spares the rest, but this doesn't."""
