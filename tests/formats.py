"""The same paragraphs, saved in each format."""

import csv
import io
import json
import tarfile
import textwrap
import zipfile
from html import escape

import openpyxl

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            entry, content = tarfile.TarInfo(name), content.encode() if isinstance(content, str) else content
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def separated(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def docx(body, **parts):
    files = {f"word/{part}.xml": f"<w:{part} {WORD}>{xml}</w:{part}>" for part, xml in parts.items()}
    document = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document, **files})


def pdf(pages):
    """Each page is a list of lines, which are set in Courier. An empty line leaves a gap. Bytes are PDF operators."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        shown = "".join(
            f"{line.decode()} T*\n" if isinstance(line, bytes) else f"<{line.encode('cp1252').hex()}> Tj T*\n"
            for line in lines
        )
        content = f"BT /F 10 Tf 12 TL 50 800 Td\n{shown}ET"
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]"
            f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects)} 0 R>>"
        )
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{5 + 2 * n} 0 R' for n in range(len(pages)))}]>>"
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{text}{table}trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF".encode()


def tei(body, start=""):
    header = "<teiHeader><fileDesc><titleStmt><title>Left out</title></titleStmt></fileDesc></teiHeader>"
    return f'{start}<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}\n<text><body>{body}</body></text></TEI>'


def dump(*pages):
    """Each page is a title, a namespace and wikitext."""
    page = "<page><title>{}</title><ns>{}</ns><revision><comment>edit</comment><text>{}</text></revision></page>\n"
    spaces = (
        '<siteinfo><namespaces><namespace key="0"/><namespace key="14">Categorie</namespace></namespaces></siteinfo>'
    )
    return (
        f"<mediawiki>{spaces}{''.join(page.format(title, ns, escape(text)) for title, ns, text in pages)}</mediawiki>"
    )


def in_every_format(texts):
    """{file name: content}"""

    def each(template):
        return "\n".join(template.format(escape(text)) for text in texts)

    plain = "\n".join(texts)
    wrapped = "\n\n".join(textwrap.fill(text, 72) for text in texts)
    rows = [["id", "Text", "year"], *([number, text, 2020] for number, text in enumerate(texts))]
    lines = wrapped.split("\n")
    menu = '<nav><a href="/">Home</a> and other pages</nav><ul><li><a href="/a">About the kitchen</a></li></ul>'
    office = f'<content xmlns:text="text">{each("<text:p>{}</text:p>")}</content>'
    return {
        "a.txt": plain,
        "wrapped.txt": wrapped,
        "a.md": f"---\ntitle: Left out\n---\n\n{wrapped}\n\n```\nleft out\n```\n",
        "a.html": f"<!doctype html><title>Left out</title>{menu}{each('<p>{}')}<footer>All rights reserved.</footer>",
        "a.pdf": pdf(
            [["Kitchen notes", "", *lines[n : n + 50], "", f"- {n // 50 + 1} -"] for n in range(0, len(lines), 50)]
        ),
        "a.docx": docx(each("<w:p><w:r><w:t>{}</w:t></w:r></w:p>")),
        "a.odt": zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": office}),
        "a.xml": tei(each("<p>{}</p>")),
        "dump.xml": dump(("Kitchen", 0, "\n\n".join(texts)), ("Talk:Kitchen", 1, "Left out.")),
        "a.csv": separated(rows),
        "a.tsv": separated(rows, "\t"),
        "a.xlsx": workbook(Texts=rows),
        "a.jsonl": "\n".join(json.dumps({"id": number, "text": text}) for number, text, _ in rows[1:]),
        "a.json": json.dumps({"items": [{"article": {"prose": text}} for text in texts]}, indent=1),
        "a.zip": zipped({"1.txt": "\n".join(texts[:3]), "in/2.tar.xz": tarred({"3": "\n".join(texts[3:])}, "w:xz")}),
        "a.tar.bz2": tarred({"./a.txt": plain}, "w:bz2"),
    }
