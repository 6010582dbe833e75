"""A Sphinx extension that lists the site's sections for static/search.js.

Sphinx's own search finds only pages, and cannot tell where a term is taught.
"""

import json
import posixpath
import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

GLOSSARY = "docs/glossary"

_sections: list[dict[str, str]] = []
_terms: list[dict[str, str]] = []


def replace_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def note_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if "nosearch" in app.env.metadata[page]:
        return
    for part in doctree.findall(lambda node: isinstance(node, nodes.section | addnodes.desc)):
        assert isinstance(part, nodes.Element) and isinstance(part[0], nodes.Element)
        if isinstance(part, nodes.section):
            title, anchors = part[0].astext(), part["ids"]
        else:
            title, anchors = part[0].get("fullname", ""), part[0]["ids"]
        section = {
            "url": f"{page}.html" + (f"#{anchors[0]}" if anchors else ""),
            "page": app.env.titles[page].astext(),
            "title": title,
            "text": " ".join("".join(map(_text, part.children[1:])).split()),
        }
        _sections.append(section)
    if page == GLOSSARY:
        for row in doctree.findall(nodes.row):
            _note_terms(row)


def _note_terms(row: nodes.row) -> None:
    """A row of the glossary names terms, and ends with links to the sections that teach them."""
    links = [link["refuri"] for link in row[-1].findall(nodes.reference) if "refuri" in link]
    names = [name.strip() for name in re.split(r"[,;()]", row[0].astext()) if name.strip()]
    for link in links:
        url = posixpath.normpath(posixpath.join(posixpath.dirname(GLOSSARY), link))
        _terms.extend({"term": name, "url": url} for name in names)


def _text(node: nodes.Node) -> str:
    """Return the words and the code in `node`, without its subsections, outputs and TeX."""
    if not isinstance(node, nodes.Element):
        return node.astext()
    if isinstance(node, nodes.section | addnodes.desc | nodes.raw | nodes.math_block):
        return " "
    if "cell_output" in node["classes"]:
        return " "
    if isinstance(node, nodes.math) and "\\" in node.astext():
        return "…"
    return "".join(map(_text, node.children)) + ("" if isinstance(node, nodes.Inline) else " ")


def write_index(app: Sphinx, error: Any) -> None:
    # A script, because a page that is opened from a folder may not fetch a file.
    index = json.dumps({"sections": _sections, "terms": _terms})
    (app.outdir / "sections.js").write_text(f"const SEARCH_INDEX = {index};", encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", replace_search)
    app.connect("doctree-resolved", note_page)
    app.connect("build-finished", write_index)
