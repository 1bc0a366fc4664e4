"""A correction of part of a value keeps the rest: April 12th, then "no, the 13th" or "no, May"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from offhook.acts import Act, Acts, NBest, Reading, Readings, has
from offhook.dialogue.belief.frame import Frame
from offhook.dialogue.policy.thresholds import PROPOSABLE
from offhook.domain.model import Domain
from offhook.languages.grammar import SURE
from offhook.languages.value_type import BirthDateType, Match, Words
from offhook.nbest import shares

_Chances = dict[str, float]
_NAMING = ("confirm", "implicit_confirm", "read_back", "invalid")
_USUAL_CHANGE = 3
# Of a bare figure that fits both the hour and the party.
_LIKELIER = 0.85


def last_refusal(system_acts: Acts, before: Act | None) -> Act | None:
    """The value that the line has turned down, for as long as its slot has no other."""
    for act in system_acts:
        if act.act == "invalid" and act.slot and act.value:
            return act
    asking = before and any(act.slot == before.slot and not act.value for act in system_acts)
    return before if asking else None


@dataclass(frozen=True, slots=True)
class PartCorrections:
    """Of one turn."""

    domain: Domain
    frame: Frame
    asked: Acts
    refusal: Act | None
    now: datetime

    def of_speech(self, nbest: NBest, readings: Readings) -> Readings:
        heard = self._heard(nbest)
        if not (heard and readings):
            return readings
        alone = self._said_alone(heard, readings[0]) or self._beside_the_old(
            heard[0][0], readings[0]
        )
        return alone or self._as_a_figure(heard[0][0], readings[0]) or self._within(heard, readings)

    def of_keys(self, nbest: NBest, readings: Readings) -> Readings:
        """Keys give one part only: the year that a date of birth lacked."""
        kind = self.domain.types.get(self.refusal.slot or "") if self.refusal else None
        if not (self.refusal and isinstance(kind, BirthDateType) and readings):
            return readings
        lacking = kind.lacks_year(self.refusal.value or "")
        return (lacking and self._said_alone(self._heard(nbest), readings[0])) or readings

    def _heard(self, nbest: NBest) -> list[tuple[Words, float]]:
        said = (self.domain.language.words(hypothesis.text) for hypothesis in nbest)
        return list(zip(said, shares([each.score for each in nbest]), strict=True)) if nbest else []

    def held(self, slot: str) -> str | None:
        if self.refusal and self.refusal.slot == slot:
            return self.refusal.value
        value, probability = self.frame[slot].best if slot in self.frame else (None, 0.0)
        named = (act.value for act in self.asked if act.slot == slot and act.act in _NAMING)
        return next(filter(None, named), value if probability >= PROPOSABLE else None)

    def _amended(self, slot: str, words: Words) -> list[Match]:
        held, kind = self.held(slot), self.domain.types.get(slot)
        return list(kind.amended(held, words, self.now)) if held and kind else []

    def _said_alone(self, heard: list[tuple[Words, float]], best: Reading) -> Readings:
        """The turn is a part and no more, and by itself gives nothing that is in question."""
        named = {act.slot for act in (*self.asked, self.refusal) if act and act.act in _NAMING}
        requested = {act.slot for act in self.asked if act.act == "request"}
        denies = has(best.acts, "negate") or any(
            word in self.domain.language.assent.noes for word in heard[0][0][:1]
        )
        if requested and not denies:
            named &= requested
        # The words say whose part it is: "I was born on the sixteenth".
        if told := {
            s for s in named if s and any(m.composed for m in self._amended(s, heard[0][0]))
        }:
            named &= told
        usable = [act for act in best.acts if act.slot in named and self._is_usable(act)]
        counts = [act for act in usable if self.domain.types[act.slot or ""].name == "number"]
        if usable != counts or counts[1:]:
            return ()
        chances: dict[Act, float] = defaultdict(float)
        for words, share in heard:
            weights = {
                Act("inform", slot, match.value): match.weight
                for slot in sorted(filter(None, named))
                for match in self._amended(slot, words)
                if (match.start, match.end) == (0, len(words))
            }
            if not (weights or chances):
                return ()
            for act, weight in weights.items():
                chances[act] += share * weight / sum(weights.values())
        for count in counts:
            party = self._chance_as_a_count(count)
            chances = {act: (1 - party) * chance for act, chance in chances.items()} | {
                count: party
            }
        no = tuple(act for act in best.acts if act.act == "negate")
        return ranked(Reading((*no, act), chance) for act, chance in chances.items())

    def _as_a_figure(self, words: Words, best: Reading) -> Readings:
        """After "for 2 on March 8", "I meant 18" is the day, since it can be nothing else.

        One that is no slip for that day may yet be too large a party, so it is only a no.
        """
        told = [act for act in best.acts if act.act == "inform"]
        if any(self._is_usable(a) or self._is_near_its_count(a) for a in told):
            return ()
        if has(self.asked, "request") and not has(best.acts, "negate"):
            return ()
        slots = {act.slot for act in self.asked if act.slot and act.act in _NAMING}
        meant = [(slot, match) for slot in slots for match in self._by_figure(slot, words)]
        slips = [
            Act("inform", slot, match.value)
            for slot, match in meant
            if match.weight >= SURE and match.value != self.held(slot)
        ]
        if len(slips) == 1:
            return (Reading((Act("negate"), *slips), 1.0),)
        return (Reading((Act("negate"),), 1.0),) if meant and has(self.asked, "read_back") else ()

    def _by_figure(self, slot: str, words: Words) -> list[Match]:
        held, kind = self.held(slot), self.domain.types.get(slot)
        return list(kind.by_figure(held, words, self.now)) if held and kind else []

    def _is_near_its_count(self, act: Act) -> bool:
        kind = self.domain.types.get(act.slot or "")
        is_count = kind and kind.name == "number" and self.held(act.slot or "")
        return bool(is_count) and self._chance_as_a_count(act) == _LIKELIER

    def _beside_the_old(self, words: Words, best: Reading) -> Readings:
        """A part that is held shows which value a new part is of.

        "The sixteenth, not the sixth", or "still the sixteenth, but April".
        """
        given = [act for act in best.acts if self._is_usable(act)]
        at = next(
            (at for at, word in enumerate(words) if word in self.domain.language.assent.contrasts),
            None,
        )
        if at is None or any(act.value != self.held(act.slot or "") for act in given):
            return ()
        meant = set()
        for slot in {act.slot for act in self.asked if act.slot and act.act in _NAMING}:
            parts = [
                part
                for side in (words[:at], words[at + 1 :])
                for part in self._amended(slot, side) or self._by_figure(slot, side)
            ]
            if any(part.value == self.held(slot) for part in parts):
                new = (part for part in parts if part.value != self.held(slot))
                meant |= {Act("inform", slot, part.value) for part in new if part.weight >= SURE}
        denied = {replace(act, act="inform") for act in best.acts if act.act == "deny"}
        return (
            (Reading((Act("negate"), *meant), 1.0),)
            if len(meant) == 1 and not meant & denied
            else ()
        )

    def _chance_as_a_count(self, count: Act) -> float:
        """A party seldom changes by much, so after "for 2 at 7:15", "no, eight" is the hour."""
        kind = self.domain.types[count.slot or ""]
        was, now = (kind.position(v or "") for v in (self.held(count.slot or ""), count.value))
        if was is None or now is None:
            return _LIKELIER
        return _LIKELIER if 0 < abs(now - was) <= _USUAL_CHANGE else 1 - _LIKELIER

    def _is_usable(self, act: Act) -> bool:
        kind = self.domain.types.get(act.slot or "")
        if act.act != "inform" or not (kind and act.value):
            return False
        # "No, May" is far more often a month than a name.
        return kind.name != "name" and not kind.problem(act.value, self.now)

    def _within(self, heard: list[tuple[Words, float]], readings: Readings) -> Readings:
        """Each value that was read from a part, as it is with the rest."""
        slots = {act.slot for each in readings for act in each.acts if act.slot and act.value}
        meant = {slot: self._meant(slot, [words for words, _ in heard]) for slot in slots}
        if not any(meant.values()):
            return readings
        revised: list[Reading] = []
        for reading in readings:
            ways: list[tuple[Acts, float]] = [((), reading.probability)]
            for act in reading.acts:
                chances = _as_meant(act, meant.get(act.slot or "", {}))
                ways = [((*acts, a), p * q) for acts, p in ways for a, q in chances.items()]
            revised += (replace(reading, acts=acts, probability=p) for acts, p in ways)
        return ranked(revised)

    def _meant(self, slot: str, hearings: list[Words]) -> dict[str, _Chances]:
        meant: dict[str, _Chances] = {}
        amended = [(words, self._amended(slot, words)) for words in hearings]
        for words, parts in amended if any(parts for _, parts in amended) else ():
            mentions = [m for m in self.domain.lexicon.mentions(words, self.now) if slot in m.slots]
            for found in mentions:
                if around := [m for m in parts if m.start <= found.start and found.end <= m.end]:
                    total = sum(match.weight for match in around)
                    meant.setdefault(found.value, {m.value: m.weight / total for m in around})
            # "Eight AM" is whole, though a lesser hearing has only "eight".
            meant = {found.value: {found.value: 1.0} for found in mentions} | meant
        return meant


def _as_meant(act: Act, meant: Mapping[str, _Chances]) -> dict[Act, float]:
    if act.act not in ("inform", "deny", "confirm") or act.value not in meant:
        return {act: 1.0}
    return {replace(act, value=value): chance for value, chance in meant[act.value or ""].items()}


def ranked(readings: Iterable[Reading]) -> Readings:
    """Those that have become the same are one."""
    chances: dict[tuple[Acts, str | None], float] = defaultdict(float)
    for reading in readings:
        chances[tuple(dict.fromkeys(reading.acts)), reading.intent] += reading.probability
    merged = (Reading(acts, min(1.0, p), intent) for (acts, intent), p in chances.items())
    return tuple(sorted(merged, key=lambda reading: -reading.probability))
