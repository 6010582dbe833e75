"""Turn Markdown with TeX into HTML that needs no script and no connection."""

from html import escape

import mistune
from latex2mathml.converter import convert


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, tex: str) -> str:
        return _mathml(tex, "inline")

    def block_math(self, tex: str) -> str:
        return _mathml(tex, "block")


def _mathml(tex: str, display: str) -> str:
    try:
        return convert(tex, display=display)
    except Exception:  # Its errors share no narrower class.
        return f"<code>{escape(tex)}</code>"


_markdown = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["math", "table"])


def course_text_as_html(text: str) -> str:
    """Return the course's own Markdown as HTML. A student's would also need cleaning.

    >>> course_text_as_html("Find `w`.")
    '<p>Find <code>w</code>.</p>'
    """
    return str(_markdown(text)).strip()
