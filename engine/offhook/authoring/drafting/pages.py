"""Finds the questions and their answers in a page of Markdown or plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from offhook.domain.tables.text_files import read_text, tidy

# An indented answer is no code.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
_QUESTION_LABEL = re.compile(r"(?i)(?:q|question) ?\d*\s*[:.)\u2013-]\s*")
_ANSWER_LABEL = re.compile(r"(?i)(?:a|ans|answer) ?\d*\s*(?::|[.)\u2013-] )\s*")
_NUMBERED = re.compile(r"^(?:\d+[.)]|•)\s+")
_RUN_ON = re.compile(r"([^.!?]+\?)\s+[-\u2013\u2014]?\s*(.*[^?])")
_STOPPED = re.compile(r"[.!?:;,][)”\"]*$")
_TAG = re.compile(r"<!--.*?-->|</?[a-zA-Z][^<>]*>")
_FOOTER = re.compile(
    r"(?i)©|all rights reserved|registered in \w+.* no\b|^\W*(?:copyright|\(c\) \d|back to top"
    r"|page \d+(?: of \d+)?\W*$|(?:last )?(?:updated|reviewed|revised|edited)\b.{0,20}\d)"
)
_FAREWELL = re.compile(
    r"(?i)(?:thanks|thank you) for\b|(?:we )?(?:look forward|hope) to see|see you soon"
    r"|(?:kind|best) (?:regards|wishes)"
)
# So many answers of one paragraph each show that this is the page's way.
_TELLING_ANSWERS = 3


@dataclass
class Entry:
    line: int
    question: str
    # Its lines, each with whether it is an item of a list.
    parts: list[tuple[str, bool]] = field(default_factory=list)

    @property
    def answer(self) -> str:
        text = ""
        for (part, is_item), (_, is_next_item) in pairwise([*self.parts, ("", False)]):
            stop = "," if is_item and is_next_item else "."
            text += f"{part}{'' if _STOPPED.search(part) else stop} "
        return text.strip()


class Page(NamedTuple):
    path: Path
    entries: list[Entry]
    # With their lines: what belongs to no question.
    unused: list[tuple[int, str]]


class _Line(NamedTuple):
    number: int
    text: str
    # "heading", "bold", "item", "row", "rule" or "".
    kind: str = ""
    # Whether it goes on from the line before, in one paragraph.
    goes_on: bool = False


def read_page(path: Path) -> Page:
    lines = list(_lines(_MARKDOWN.parse(read_text(path).replace("\N{NO-BREAK SPACE}", " "))))
    is_labelled = any(_QUESTION_LABEL.match(line.text) for line in lines)
    is_marked = any(line.kind in ("heading", "bold") and "?" in line.text for line in lines)
    page, entry = Page(path, [], []), None
    bodies: list[list[_Line]] = []
    for line in lines:
        if line.kind == "rule":
            entry = None if entry and bodies[-1] else entry
            continue
        label = _QUESTION_LABEL.match(line.text)
        text = line.text[label.end() :] if label else _NUMBERED.sub("", line.text)
        is_title = line is lines[0] and "?" not in text and not label
        stands_out = line.kind == "heading" or (line.kind == "bold" and text.endswith("?"))
        is_plain = not (is_labelled or is_marked)
        run_on = _RUN_ON.fullmatch(text) if label or is_plain else None
        if not is_title and (label or stands_out or run_on or (is_plain and text.endswith("?"))):
            page.entries.append(entry := Entry(line.number, run_on[1] if run_on else text))
            bodies.append([_Line(line.number, run_on[2])] if run_on else [])
        elif entry and not (bodies[-1] and _FOOTER.search(line.text)):
            bodies[-1].append(line)
        else:
            page.unused.append((line.number, text))
    if bodies:
        footer = _footer_at(bodies)
        page.unused.extend((line.number, line.text) for line in bodies[-1][footer:])
        page.unused.sort()
        del bodies[-1][footer:]
    for each, body in zip(page.entries, bodies, strict=True):
        for line in body:
            _add(each, line)
    # A heading that is neither a question nor answered only begins a section.
    return page._replace(entries=[e for e in page.entries if e.parts or "?" in e.question])


def without_tags(text: str) -> str:
    return tidy(_TAG.sub(" ", text))


def _footer_at(bodies: Sequence[Sequence[_Line]]) -> int:
    """Where the last answer ends, since no question follows to show it."""

    def paragraphs(body: Sequence[_Line]) -> list[int]:
        """The places of those after the first, but for a list and what a colon announces."""
        return [
            at
            for at, (before, line) in enumerate(pairwise(body), 1)
            if not (line.goes_on or line.kind in ("item", "row") or before.text.endswith(":"))
        ]

    answers, last = list(filter(None, bodies[:-1])), bodies[-1]
    is_terse = len(answers) >= _TELLING_ANSWERS and not any(map(paragraphs, answers))
    ends = (at for at in paragraphs(last) if is_terse or _FAREWELL.match(last[at].text))
    return next(ends, len(last))


def _add(entry: Entry, line: _Line) -> None:
    label = None if entry.parts else _ANSWER_LABEL.match(line.text)
    if not (text := line.text[label.end() if label else 0 :]):
        return
    if line.goes_on and entry.parts and (text[0].islower() or len(entry.parts[-1][0]) > 50):
        # The line was only wrapped.
        entry.parts[-1] = f"{entry.parts[-1][0]} {text}", entry.parts[-1][1]
    else:
        entry.parts.append((text, line.kind in ("item", "row")))


def _lines(tokens: Sequence[Token]) -> Iterator[_Line]:
    cells: list[str] = []
    items = number = 0
    for before, token in pairwise([Token("", "", 0), *tokens]):
        number = token.map[0] + 1 if token.map else number
        items += token.nesting * (token.tag == "li")
        if token.type == "hr":
            yield _Line(number, "", "rule")
        elif token.type == "fence":
            fenced = _lines(_MARKDOWN.parse(token.content))
            yield from (line._replace(number=number + line.number) for line in fenced)
        elif token.type == "tr_close":
            if cells and cells[0].endswith("?"):
                yield _Line(number, cells[0], "heading")
                yield _Line(number, " ".join(cells[1:]))
            elif before.type == "td_close":
                yield _Line(number, ": ".join(filter(None, cells)), "row")
            cells = []
        elif before.tag in ("td", "th") and token.type == "inline":
            cells.append(" ".join(text for text, _, _ in _pieces(token)))
        elif token.type == "inline":
            kind = "heading" if before.type == "heading_open" else "item" if items else ""
            # Markdown takes dashes right below a sentence for the underline of a heading.
            is_ruled_off = before.markup == "-" and token.content.endswith((".", "!"))
            for text, is_bold, below in _pieces(token):
                own = "" if is_ruled_off else kind
                own = "bold" if is_bold and own != "heading" else own
                yield _Line(number + below, text, own, below > 0)
            yield from [_Line(number, "", "rule")] * is_ruled_off


def _pieces(inline: Token) -> Iterator[tuple[str, bool, int]]:
    """Each line, or a bold question that begins one; whether it is that; and how far down it is."""
    text, below, begins_bold = "", 0, False
    for token in (*(inline.children or ()), Token("softbreak", "", 0)):
        begins_bold |= token.type == "strong_open" and not text
        text += token.content if token.type in ("text", "code_inline") else ""
        is_bold = begins_bold and token.type == "strong_close" and text.rstrip().endswith("?")
        if is_bold or token.type.endswith("break"):
            if said := without_tags(text):
                yield said, is_bold, below
            text, begins_bold, below = "", False, below + (not is_bold)
