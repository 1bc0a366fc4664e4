"""What one kind of file adds to a draft."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from offhook.domain.tables.sheets import Sheet

Yaml = dict[str, Any]

# The scripted calls are made in the week that begins here.
A_SUNDAY = date(2030, 3, 3)
NOT_USED = "not used"


@dataclass
class Part:
    # Of domain.yaml and of tests.yaml.
    domain: Yaml
    tests: list[Yaml] = field(default_factory=list)
    # What was made of the files, and what they did not say.
    notes: list[str] = field(default_factory=list)


def account(sheet: Sheet, what: str, uses: dict[int, str]) -> list[str]:
    """Says what was made of each column that holds anything. `uses` is by their places."""
    lines = [f"{sheet.path} is {what}."]
    for place, heading in enumerate(sheet.headings):
        if place in uses or any(sheet.column(place)):
            name = f"`{heading}`" if heading else f"Column {place + 1}, which has no heading"
            lines.append(f"  {name}: {uses.get(place, NOT_USED)}")
    asides = (*sheet.titles, *sheet.asides)
    lines += (f"  Line {line}, `{text}`: a heading or a remark" for line, text in asides)
    return lines + ["  A row with no category has the one above it."] * sheet.is_carried_down


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def as_text(text: str) -> str:
    """Without the signs that would make a template of an owner's words."""
    return " ".join(text.replace("{", "(").replace("}", ")").replace("|", "/").split())
