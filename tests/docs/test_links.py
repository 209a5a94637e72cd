import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.shipping import ROOT

DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "tests/README.md", *DOCS]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def relative_links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    addresses = (urlsplit(address) for token in inline if (address := token.attrGet("href") or token.attrGet("src")))
    return [
        ((page.parent / unquote(each.path)).resolve() if each.path else page, unquote(each.fragment))
        for each in addresses
        if not each.scheme
    ]


def anchors(page):
    """As GitHub makes them from headings."""
    parsed = tokens(page)
    titles = (parsed[index + 1].content for index, token in enumerate(parsed) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_leads_somewhere(page):
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in relative_links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {target for target, _ in relative_links(ROOT / "README.md")}
    assert [page.name for page in DOCS if page.resolve() not in listed] == []
