"""Turns an owner's questions and answers into those of a line."""

import re
from collections.abc import Collection, Sequence

from offhook.authoring.drafting.labels import question_called
from offhook.authoring.drafting.pages import Entry, Page, without_tags
from offhook.authoring.drafting.part import A_SUNDAY, NOT_USED, Part, Yaml, as_text, counted
from offhook.domain.tables.sheets import Sheet
from offhook.domain.values.name_parts import is_little
from offhook.errors import OffhookError
from offhook.languages import DEFAULT_TAG, language_for

MOST_QUESTIONS = 200
# Some twenty seconds of speech.
_LONG_ANSWER_WORDS = 60
_QUESTIONS, _ANSWERS = ("question", "questions", "q", "faq"), ("answer", "answers", "a", "reply")
# The owner's answer to one of these replaces the drafted one.
_DRAFTED = {
    "opening": r"(?:opening|business|your) (?:hours|times)|^hours$|(?:when|what time|what days)"
    r" (?:are|do) you (?:open|close)\W*$",
    "services": r"(?:what|which) (?:services|treatments) do you \w+\W*$",
    "team": r"^who (?:are (?:your|the) \w+|works (?:there|here)|is on (?:your|the) \w+)\W*$",
}


def page_in(sheet: Sheet) -> Page | None:
    """If the sheet is a table of questions and answers."""
    asks, answers = (
        next((at for at, name in enumerate(sheet.header) if name in names), None)
        for names in (_QUESTIONS, _ANSWERS)
    )
    rows = sheet.rows
    if asks is None or answers is None:
        filled = [at for at in range(len(sheet.header)) if any(sheet.column(at))]
        if len(filled) != 2 or 2 * sum("?" in c for c in sheet.column(filled[0])) <= len(rows):
            return None
        asks, answers = filled
        if "?" in sheet.headings[asks]:
            rows = ((sheet.header_line, sheet.headings), *rows)
    # A web site's export keeps its markup.
    rows = tuple((line, tuple(map(without_tags, cells))) for line, cells in rows)
    entries = [
        Entry(line, cells[asks], [(cells[answers], False)] if cells[answers] else [])
        for line, cells in rows
        if cells[asks]
    ]
    unused = [(line, cells[answers]) for line, cells in rows if cells[answers] and not cells[asks]]
    unused += (
        (sheet.header_line, heading)
        for at, heading in enumerate(sheet.headings)
        if at not in (asks, answers) and any(sheet.column(at))
    )
    return Page(sheet.path, entries, unused)


def add_questions(part: Part, pages: Sequence[Page], taken: Collection[str]) -> None:
    """`taken` are the names of slots and columns, which a question's name must not be."""
    asked: Yaml = part.domain.setdefault("requestable", {})
    seen: dict[str, str] = {}
    for page in pages:
        answered = [entry for entry in page.entries if entry.parts]
        if not answered:
            raise OffhookError(
                f"{page.path}: found no question with an answer; end each question with `?`, and"
                " put its answer below it"
            )
        if len(seen) + len(answered) > MOST_QUESTIONS:
            raise OffhookError(f"{page.path}: more than the limit of {MOST_QUESTIONS} questions")
        part.notes.append(f"{page.path} has {counted(len(answered), 'question')}.")
        for entry in page.entries:
            place, key = f"{page.path}:{entry.line}", entry.question.casefold()
            if entry.parts and seen.setdefault(key, place) != place:
                raise OffhookError(f"{place}: the same question as {seen[key]}; keep one")
            use = _add(entry, asked, taken) if entry.parts else f"{NOT_USED}: it has no answer"
            part.notes.append(f"  `{entry.question}`: {use}")
        part.notes += (f"  Line {line}, `{text[:60]}`: {NOT_USED}" for line, text in page.unused)
        words = re.findall(r"\w+(?: \w+){0,5}", answered[0].answer)
        turn = {"say": answered[0].question, "hear": max(words, key=len, default="")}
        name = f"answers a question{'' if page is pages[0] else f' of {page.path.stem}'}"
        part.tests.append({"name": name, "now": f"{A_SUNDAY} 12:00", "turns": [turn]})


def taking_messages() -> Part:
    """The task of a line that only answers questions."""
    wish = "please ask someone to ring me"
    ask, offer = "What's your name?", "I can answer questions, or ask someone to ring you."
    slots = {
        "name": {"type": "name", "ask": [ask, f"{offer} {ask}"], "say": "for {value}"},
        "phone": {"type": "phone", "called": "phone number", "ask": "What's your phone number?"},
    }
    task = {
        "slots": ["name", "phone"],
        "read_back": "That's {name}, on {phone}.",
        "question": "Shall I ask someone to ring you?",
        "done": "Thank you. I've passed that on.",
        "examples": [wish, "can I leave my number", "I'd like to leave a message"],
    }
    note = "With nothing to book or order, the line takes a name and a number to ring back."
    return Part({"slots": slots, "requestable": {}, "tasks": {"ring_back": task}}, [], [note])


def _add(entry: Entry, asked: Yaml, taken: Collection[str]) -> str:
    """Says what became of it."""
    wordings = [
        " ".join(re.sub(r"[(){}|]", " ", each).split()).strip(" /:")
        for each in entry.question.split("?")
    ]
    wordings = list(filter(None, wordings)) or [entry.question]
    answer = as_text(entry.answer)
    long = "; its answer is long for a telephone" * (len(answer.split()) > _LONG_ANSWER_WORDS)
    for name, pattern in _DRAFTED.items():
        if name in asked and re.search(pattern, wordings[0].casefold()):
            examples = dict.fromkeys((*wordings, *asked.pop(name)["examples"]))
            wordings = list(examples)
            long = f", in place of the drafted `{name}`, which would follow the sheets{long}"
    language = language_for(DEFAULT_TAG)
    telling = [word for word in language.words(wordings[0]) if not is_little(word, language)]
    name = stem = "_".join(("about", *(telling or language.words(wordings[0]))[:4]))
    count = 1
    while name in asked or name in taken:
        name = f"{stem}_{(count := count + 1)}"
    called = question_called(wordings[0])
    asked[name] = {"called": called, "examples": wordings, "answer": answer}
    return f"`{name}`{long}"
