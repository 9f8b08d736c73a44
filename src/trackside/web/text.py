"""The games' Markdown as lines of styled text, so that the page never has to read markup."""

import re
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks", "escape", "strikethrough"])
_DISARMED = re.compile("(?<=[@<:.])\u200b")  # so that Discord makes no mention or link of it
_PREFIX = re.compile(r"(?P<small>-# )|(?P<heading>#+ )")


class Span(NamedTuple):
    text: str
    tag: str  # the HTML element that holds it, or empty


class Line(NamedTuple):
    kind: str  # `small`, `heading`, or empty
    spans: tuple[Span, ...]


def lines(*texts: str) -> list[Line]:
    return [_line(line) for text in texts for line in text.split("\n") if line.strip()]


@lru_cache(maxsize=1024)
def _line(text: str) -> Line:
    prefix = _PREFIX.match(text)
    spans, tags = [], [""]
    for token in _MARKDOWN.parseInline(text[prefix.end() :] if prefix else text)[0].children or ():
        if token.nesting > 0:
            tags.append("s" if "s" in tags else token.tag)
        elif token.nesting < 0:
            tags.pop()
        elif token.content:
            spans.append(Span(_DISARMED.sub("", token.content), token.tag or tags[-1]))
    return Line((prefix and prefix.lastgroup) or "", tuple(spans))
