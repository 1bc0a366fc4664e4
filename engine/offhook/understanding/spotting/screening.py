"""What is taken out of a turn before the line's own models read it, and the reader's marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from offhook.domain.model import Domain
from offhook.understanding.context import Context
from offhook.understanding.reader.labels import TURN_ACTS, TurnAct
from offhook.understanding.reader.marking import Marked, Marker
from offhook.understanding.reader.model import Reader
from offhook.understanding.spotting.cards import Cards
from offhook.understanding.spotting.restrictions import Restricted, Restrictions, together

# A longer turn is taken for a radio, and rejected unread.
MOST_WORDS = 150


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
        found = [restricted for _, restricted in split]
        read = [text if self._is_speech(text) else "" for text in hidden[: len(shares)]]
        wholes = self._mark(read, context, now)
        hearings = []
        for at, marked in enumerate(wholes):
            rest = split[at][0] if read[at] else ""
            if rest != read[at]:
                (marked,) = self._mark([rest], context, now)
            if marked and (meant := self.restrictions.split_marked(marked, now)):
                rest, found[at] = meant[0], found[at].plus(meant[1])
                (marked,) = self._mark([rest], context, now)
            # What is left of "keep it away from sesame" looks like a name.
            hearings.append((rest, None if found[at].notes and _has_name(marked) else marked))
        # From all the words, since an allergy may be the emergency.
        heard = [(each.marks.acts, p) for each, p in zip(wholes, shares, strict=True) if each]
        sensed = {act: sum(acts[act] * p for acts, p in heard) for act in TURN_ACTS if heard}
        return Screened(hearings, together(found), sensed)

    def _is_speech(self, text: str) -> bool:
        return len(self._language.words(text)) <= MOST_WORDS

    def _mark(self, texts: Sequence[str], context: Context, now: datetime) -> list[Marked | None]:
        marked = self._marker.mark(texts, context, now) if self._marker else [None] * len(texts)
        return [each if each and each.words else None for each in marked]


def _has_name(marked: Marked | None) -> bool:
    return marked is not None and any(marked.marks.spans("name", 0.3))
