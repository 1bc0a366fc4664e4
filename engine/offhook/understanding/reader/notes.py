"""A note is the few words that matter."""

from collections.abc import Iterable
from dataclasses import replace

from offhook.acts import Act
from offhook.domain.model import Domain
from offhook.domain.phrases import load_phrases
from offhook.understanding.reader.labels import ROLES, WordRole
from offhook.understanding.reader.marking import Marked
from offhook.understanding.sites import UNKNOWN, Sentence

_SURE_OF_A_NOTE, _SURE_OF_A_CANCELLING, _STORY = 0.7, 0.8, 0.3
_LIKELY = 0.5
_ANSWERS: tuple[WordRole, ...] = ("date", "time", "back", "count", "from", "to")
# Two notes with no more words than this between them are one.
_LONGEST_GAP = 2


class NoteAdvice:
    def __init__(self, domain: Domain) -> None:
        vocabulary = load_phrases(domain).vocabulary
        self._common, self._joiners = frozenset(vocabulary.common.split()), vocabulary.joiners

    def revised(
        self, chances: dict[Act, float], sentence: Sentence, marked: Marked, trust: float
    ) -> dict[Act, float]:
        own = {act: chance for act, chance in chances.items() if act.act == "note"}
        rest = {act: chance for act, chance in chances.items() if act not in own}
        if spans := _joined(marked.marks.spans("note")):
            # The line's classifier can judge words that it knows: "book the flight" is no note.
            novel = [span for span in spans if UNKNOWN in sentence.plain[span.start : span.stop]]
            found = max((marked.marks.role(span, "note") for span in novel), default=0.0)
            chance = max((*own.values(), trust * found if found >= _SURE_OF_A_NOTE else 0.0))
            note = Act("note", value=", ".join(map(marked.quote, spans)))
            return rest | {note: chance} if chance else rest
        # Why a booking is called off is nothing to note.
        if not own or marked.marks.acts["cancel"] >= _SURE_OF_A_CANCELLING:
            return rest
        # Nor is the story with which one is asked for, or the reason for an answer.
        noteworthy = marked.marks.roles[:, [ROLES.index("note"), ROLES.index("allergy")]].max()
        asks = marked.marks.acts["book"] + marked.marks.acts["question"] >= _LIKELY
        answers = any(next(marked.marks.spans(role), None) for role in _ANSWERS)
        if (asks or answers) and noteworthy < _STORY:
            return rest
        clauses = marked.clauses(self._joiners)
        kept = [each for each in clauses if not self._only_gives_values(each, sentence)]
        if len(kept) in (0, len(clauses)):
            return chances
        words = ", ".join(map(marked.quote, kept))
        return rest | {replace(act, value=words): chance for act, chance in own.items()}

    def _only_gives_values(self, clause: range, sentence: Sentence) -> bool:
        """Any word that is not an everyday one may be what matters."""
        sure = (site for site in sentence.sites if site.is_value and not site.sounds_like)
        valued = {at for site in sure if site.kind != "name" for at in range(site.start, site.end)}
        others = (sentence.words[at] for at in clause if at not in valued)
        return not valued.isdisjoint(clause) and self._common.issuperset(others)


def _joined(spans: Iterable[range]) -> list[range]:
    found: list[range] = []
    for span in spans:
        is_near = found and span.start - found[-1].stop <= _LONGEST_GAP
        found.append(range(found.pop().start, span.stop) if is_near else span)
    return found
