"""Text from the chain, which anyone may have written: any bytes, of any length."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

LONGEST_TITLE = 100
LONGEST_DESCRIPTION = 10_000
LONGEST_REASON = 500
MAX_TABLE_CELLS = 5000
# Control characters, and those that turn the direction of the text around them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
PROPOSER_MARK = re.compile(rb"#proposer=0x[0-9a-fA-F]{40}\Z")


@dataclass(frozen=True)
class Wording:
    title: str
    description: str
    is_cut: bool


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def read_text(raw: bytes, longest: int) -> str:
    return shortened(printable(raw.decode(errors="replace")).strip(), longest)


def write_wording(title: str, description: str, proposer: str) -> str:
    """The last line keeps anyone but `proposer` from sending the same first, and then cancelling it."""
    return f"# {title}\n\n{description}\n\n#proposer={proposer}"


def read_wording(raw: bytes) -> Wording:
    """The first line is the title, as other tools for Governors take it."""
    text = printable(PROPOSER_MARK.sub(b"", raw).decode(errors="replace")).strip()
    first_line, _, rest = text.partition("\n")
    title = " ".join(re.sub(r"^#+(\s|$)", "", first_line).split())
    description = rest.strip() if len(title) <= LONGEST_TITLE else text
    return Wording(
        shortened(title, LONGEST_TITLE),
        description[:LONGEST_DESCRIPTION],
        is_cut=len(description) > LONGEST_DESCRIPTION,
    )


class Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(("https://", "http://", "mailto:"))


def _parser(*extras: str) -> MarkdownIt:
    parser = Markdown("commonmark", {"html": False, "breaks": True, "maxNesting": 10})
    # A reference used over and over would turn 10 kB of text into 6 MB of links.
    return parser.enable(["strikethrough", *extras]).disable(["image", "reference"])


MARKDOWN, WITHOUT_TABLES = _parser("table"), _parser()


@lru_cache(128)
def as_html(markdown: str) -> SafeString:
    # Short rows are filled up with empty cells, so a few kB could ask for millions of them.
    lines = markdown.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    tokens = (MARKDOWN if cells <= MAX_TABLE_CELLS else WITHOUT_TABLES).parse(markdown)
    for token in _walk(tokens):
        if token.type == "link_open":
            token.attrSet("rel", "nofollow ugc noreferrer")
        elif token.type in ("heading_open", "heading_close"):
            # Below the page's own headings, so that none can pass for "What it will do".
            token.tag = "h3" if token.tag in ("h1", "h2") else "h4"
        elif token.type == "table_open":
            token.attrSet("tabindex", "0")  # A wide one scrolls, also by keyboard.
        elif style := token.attrs.pop("style", ""):
            # A column's alignment. The site's content security policy forbids inline styles.
            token.attrSet("class", str(style).replace("text-align:", "align-"))
    return SafeString(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def _walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or []
