"""What a line of its trade needs, and no sheet can say: an emergency number, a further slot."""

import re
from collections.abc import Iterator

from phonenumbers import Leniency, PhoneNumberMatcher

from offhook.authoring.drafting.files import Files
from offhook.authoring.drafting.part import Yaml
from offhook.domain.shared import read_shared
from offhook.languages import DEFAULT_TAG, language_for, tag_parts

_ABOUT_EMERGENCIES = re.compile(r"(?i)\bemergenc")
_LEAST_SIGNS = 2


def advice(files: Files, line: Yaml) -> Iterator[str]:
    trade = _trade(files)
    entries = (entry for page in files.pages for entry in page.entries)
    answers = [e.answer for e in entries if _ABOUT_EMERGENCIES.search(f"{e.question} {e.answer}")]
    if answers or "emergencies" in trade:
        region = (*tag_parts(line.get("language", DEFAULT_TAG))[1:], "US")[0].upper()
        found = PhoneNumberMatcher(" ".join(answers), region, Leniency.POSSIBLE)
        number = next((match.raw_string for match in found), "THE NUMBER TO RING")
        examples = ", ".join(trade.get("emergencies", ()))
        yield (
            "Callers may ring this line in an emergency, and it does not yet listen for one. Add"
            " this to domain.yaml, with a number that is answered at any hour:"
        )
        yield f'  emergency: {{number: "{number}", examples: [{examples}]}}'
    if "slot" in trade:
        name, book = trade["slot"].partition(":")[0], line["tasks"]["book"]
        at = book["slots"].index("name")
        slots = ", ".join((*book["slots"][:at], name, *book["slots"][at:]))
        read_back = book["read_back"].replace("for {name}", "under the name {name}")
        read_back = read_back.replace("{service}", f"{{service}} for {{{name}}}")
        yield f"Bookings do not have {trade['what']}. To ask for it, add this under `slots`:"
        yield f"  {trade['slot']}"
        yield "Then put these in place of the two in the task `book`, and give it in tests.yaml:"
        yield f"    slots: [{slots}]"
        yield f"    read_back: {read_back}"


def _trade(files: Files) -> Yaml:
    """Empty unless the files make a diary, and show a known trade."""
    if not (files.offers and files.staff):
        return {}
    language = language_for(DEFAULT_TAG)
    sheets = (files.offers, files.staff)
    rows = (row for sheet in sheets for row in (sheet.headings, *(r for _, r in sheet.rows)))
    words = {word for row in rows for word in language.words(" ".join(row))}
    trades: list[Yaml] = read_shared(language, "trades.yaml")
    fitting = (each for each in trades if len(words.intersection(each["signs"])) >= _LEAST_SIGNS)
    return next(fitting, {})
