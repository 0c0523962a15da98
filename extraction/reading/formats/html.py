"""Web pages, without their navigation."""

import re
from collections.abc import Iterator

from lxml import etree

from extraction.reading.characters import as_superscript
from extraction.reading.paragraphs import ITEM, Document, Paragraph, clean
from extraction.reading.sources import Source

Element = etree._Element

BLOCKS = {"p", "div", "li", "dt", "dd", "td", "th", "tr", "caption", "figcaption", "blockquote", "pre", "hr", "body"}
BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "main", "header", "summary", "address"}
BLOCKS |= {"ul", "ol", "dl", "table", "figure", "details", "center", "form"}
NOT_TEXT = {"head", "script", "style", "noscript", "template", "svg", "math", "iframe", "object", "rt", "del"}
NOT_TEXT |= {"button", "select", "textarea", "label", "dialog", "nav", "menu"}
FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "complementary", "dialog", "menu", "menubar"}
# A class or id that names a part of the site, not of the text.
FURNITURE = re.compile(
    r"(?i)(?:^|[\s_-])(?:nav|navbar|navbox|navigation|navheader|navfooter|menu|breadcrumbs?|sidebar|footer|toc|"
    r"cookies?|consent|masthead|pagination|skip|share|advert|ads|editsection|headerlink|catlinks|noprint)(?:$|[\s_-])"
)
MOSTLY_LINKS = 0.7


def read(source: Source) -> Iterator[Paragraph]:
    document = Document(source.label)
    return (Paragraph(line, text, document) for line, text in paragraphs_of(source.whole_text()))


def paragraphs_of(html: str) -> Iterator[tuple[int, str]]:
    """The text of each block, with its line."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(html.encode(), parser) if html.strip() else None
    if page is None:
        return
    etree.strip_elements(page, *NOT_TEXT, with_tail=False)
    mains = [element for element in page.iter() if element.tag == "main" or element.get("role") == "main"]
    root = max(mains, key=_length) if any(map(_length, mains)) else page
    for line, bullet, text, linked in _blocks(root):
        # A menu or a table of contents that nothing marks as one.
        is_links = linked > MOSTLY_LINKS * len(text.replace(" ", "")) and not text.endswith(".")
        if text and not is_links:
            yield line, bullet + text


def _blocks(root: Element) -> Iterator[tuple[int, str, str, int]]:
    """Each block's line, bullet and text, and how many of its characters are in links."""
    pieces: list[str] = []
    line = linked = open_links = 0
    whole, bullet = _length(root), ""
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        starts = event == "start"
        if element.tag in BLOCKS or element is root or (starts and _is_second_break(element)):
            yield line, bullet, clean("".join(pieces)), linked
            if pieces or element.tag == "li":
                bullet = ITEM if starts and element.tag == "li" else ""
            pieces, linked = [], 0
        if element.tag == "a" and element.get("href") and not _is_in_heading(element):
            open_links += 1 if starts else -1
        if starts and element is not root and _is_left_out(element, whole):
            walk.skip_subtree()
            continue
        text = (element.text if starts else element.tail) or ""
        text = as_superscript(text) if starts and element.tag == "sup" else text
        if pieces or text.strip():
            line = line if pieces else element.sourceline or line
            pieces.append(f" {text}" if element.tag == "br" else text)
            linked += len("".join(text.split())) if open_links else 0


def _is_left_out(element: Element, whole: int) -> bool:
    style = element.get("style", "").replace(" ", "")
    if element.get("hidden") is not None or element.get("aria-hidden") == "true" or "display:none" in style:
        return True
    if element.tag == "a" and (element.text or "").strip() in ("¶", "#", "§"):
        return True
    if element.tag == "p" and element.xpath("a[@rel='next' or @rel='prev' or @rel='up']"):
        return True
    if element.tag == "sup":
        return element.find(".//a") is not None or element.getparent().tag == "a"  # type: ignore[union-attr]
    if element.tag == "pre":
        return element.find("code") is not None or _length(element) < whole / 2
    is_furniture = (
        element.tag in ("footer", "aside")
        or (element.tag == "header" and next(element.iterancestors("article", "main", "section"), None) is None)
        or element.get("role") in FURNITURE_ROLES
        or FURNITURE.search(element.get("class", ""))
        # The id of a section or a heading is made from its title, which may well be "Navigation".
        or (element.tag in ("div", "ul", "table") and FURNITURE.search(element.get("id", "")))
    )
    # A wrapper around the whole page may be called "has-sidebar".
    return bool(is_furniture) and (element.tag in ("footer", "header", "aside") or not _holds_the_text(element, whole))


def _holds_the_text(element: Element, whole: int) -> bool:
    unlinked = _length(element) - sum(map(_length, element.iter("a")))
    return unlinked > whole / 2 or next(element.iter("article", "h1"), None) is not None


def _is_second_break(element: Element) -> bool:
    previous = element.getprevious() if element.tag == "br" else None
    return previous is not None and previous.tag == "br" and not (previous.tail or "").strip()


def _is_in_heading(link: Element) -> bool:
    return link.get("href", "").startswith("#") and next(link.iterancestors("h1", "h2", "h3", "h4"), None) is not None


def _length(element: Element) -> int:
    return len("".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split()))
