"""What is taken out of a turn before the line's own models read it, and the reader's marks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from offhook.domain.model import Domain
from offhook.domain.verbatim.written import Passage
from offhook.languages.grammar import SURE
from offhook.understanding.context import Context
from offhook.understanding.reader.labels import TURN_ACTS, TurnAct
from offhook.understanding.reader.marking import Marked, Marker
from offhook.understanding.reader.model import Reader
from offhook.understanding.reader.names import name_spans
from offhook.understanding.spotting.cards import Cards
from offhook.understanding.spotting.restrictions import Restricted, Restrictions, together

# A longer turn is taken for a radio, and rejected unread.
MOST_WORDS = 150
# A hearing below this share may be put down to a slip of the recogniser.
_FAINT = 0.05
_ALARMING, _BOOKS = 0.5, 0.8
_SENTENCE_END = re.compile(r"(?<=[.?!]) +")


@dataclass(frozen=True, slots=True)
class Screened:
    # Each hearing that is to be read, without card numbers and allergies, and its marks.
    hearings: Sequence[tuple[str, Marked | None]]
    restricted: Restricted
    # What the reader takes the whole turn to do, over its hearings. Empty without one.
    sensed: Mapping[TurnAct, float]


class Screen:
    def __init__(self, domain: Domain, reader: Reader | None) -> None:
        self._language, self._cards = domain.language, Cards(domain)
        self._lexicon, self._has_emergencies = domain.lexicon, domain.spec.emergency is not None
        self._marker = Marker(domain, reader) if reader else None
        self.restrictions = Restrictions(domain)

    def screen(
        self,
        texts: Sequence[str],
        shares: Sequence[float],
        context: Context,
        now: datetime,
        listing: bool,
    ) -> Screened:
        """Only the first hearings have `shares`, and are read. An allergy counts in any."""
        hidden = [self._cards.hidden(text, context) for text in texts]
        split = [self.restrictions.split(text, now, listing) for text in hidden]
        for at, share in enumerate(shares):
            if share < _FAINT and split[at][1].notes and not split[0][1].notes:
                hidden[at] = self._with_values_of(hidden[0], hidden[at], now)
                split[at] = self.restrictions.split(hidden[at], now, listing)
        found = [restricted for _, restricted in split]
        read = [text if self._is_speech(text) else "" for text in hidden[: len(shares)]]
        rests = [split[at][0] if text else "" for at, text in enumerate(read)]
        marks = self._mark([*read, *rests], context, now)
        for at, rest in enumerate(rests):
            if (marked := marks[rest]) and (meant := self.restrictions.split_marked(marked, now)):
                rests[at], found[at] = meant[0], found[at].plus(meant[1])
        marks |= self._mark([rest for rest in rests if rest not in marks], context, now)
        # What is left of "keep it away from sesame" looks like a name.
        hearings = [
            (rest, None if ruled_out.notes and _has_name(marks[rest]) else marks[rest])
            for rest, ruled_out in zip(rests, found, strict=False)
        ]
        # From all the words, since an allergy may be the emergency.
        wholes = [marks[text] for text in read]
        heard = [(each.marks.acts, p) for each, p in zip(wholes, shares, strict=True) if each]
        sensed = {act: sum(acts[act] * p for acts, p in heard) for act in TURN_ACTS if heard}
        if self._has_emergencies and sensed:
            sensed["emergency"] = self._urgency(read[0], sensed, context, now)
        return Screened(hearings, together(found), sensed)

    def _urgency(
        self, text: str, sensed: Mapping[TurnAct, float], context: Context, now: datetime
    ) -> float:
        """A request to book both hides a sign and makes any complaint look a little like one.

        So in doubt, the most alarming sentence by itself has as much say as the whole turn.
        """
        whole, sentences = sensed["emergency"], _SENTENCE_END.split(text)
        if whole >= _ALARMING or sensed["book"] < _BOOKS or len(sentences) == 1:
            return whole
        alone = filter(None, self._mark(sentences, context, now).values())
        return (whole + max((each.marks.acts["emergency"] for each in alone), default=whole)) / 2

    def _with_values_of(self, best: str, lesser: str, now: datetime) -> str:
        """Behind a clear "whole milk", "hold milk" is that value again, and refuses nothing."""
        heard = self._lexicon.mentions(self._language.words(best), now)
        clear = {m.value for m in heard if m.weight >= SURE and not m.sounds_like}
        passage = Passage(lesser, self._language)
        for mention in self._lexicon.mentions(passage.words, now):
            if mention.sounds_like and mention.value in clear:
                return passage.masked(range(mention.start, mention.end), mention.value)
        return lesser

    def _is_speech(self, text: str) -> bool:
        return len(self._language.words(text)) <= MOST_WORDS

    def _mark(
        self, texts: Sequence[str], context: Context, now: datetime
    ) -> dict[str, Marked | None]:
        """In one batch, and each text once."""
        found: dict[str, Marked | None] = dict.fromkeys(texts)
        if self._marker:
            marked = self._marker.mark(list(found), context, now)
            found |= {text: each for text, each in zip(found, marked, strict=True) if each.words}
        return found


def _has_name(marked: Marked | None) -> bool:
    return marked is not None and bool(name_spans(marked))
