"""What the reader says of a whole turn, weighed against the line's own classifier."""

from offhook.acts import Act, ActName
from offhook.domain.model import Domain
from offhook.domain.phrases import counted_nouns
from offhook.understanding.context import Context
from offhook.understanding.reader.labels import TurnAct
from offhook.understanding.reader.marking import Marked
from offhook.understanding.reader.notes import NoteAdvice
from offhook.understanding.sites import UNKNOWN, Sentence

TaskShares = dict[str | None, float]

# The reader may add these to a turn that gives no value and asks nothing.
_STEERING: dict[TurnAct, ActName] = {
    "others": "reqalts", "details": "reqmore", "repeat": "repeat", "restart": "restart",
    "wait": "wait", "person": "operator", "bye": "bye", "no": "negate",
}  # fmt: skip
_WITH_VALUES = ("restart", "person")
_SURE, _VERY_SURE, _LIKELY = 0.8, 0.93, 0.5
_NO_VIEW = 0.1
# One word may be a noise that the recogniser made something of.
_FEWEST_WORDS = 2


class TurnAdvice:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._notes = domain, NoteAdvice(domain)
        self._refusing = domain.language.assent.refusing
        self._bought = counted_nouns(domain)

    def acts(
        self,
        chances: dict[Act, float],
        sentence: Sentence,
        marked: Marked,
        context: Context,
        bare: bool,
        plain: bool,
        trust: float,
    ) -> dict[Act, float]:
        """`bare`: the turn gives no value. `plain`: no word of it may be one, or hedges a yes."""
        said, chances = marked.marks.acts, dict(chances)
        likely = {act.act for act, chance in chances.items() if chance > _LIKELY}
        # What the line's own classifier makes out, it knows best.
        likely -= {"hello", "thankyou"}
        lost = not likely and len(marked.words) >= _FEWEST_WORDS
        for name, act in _STEERING.items():
            # "No, that's all wrong, start over" is more than a no.
            beside_a_no = likely == {"negate"} and name in ("restart", "person")
            # Any stray remark sounds a little like an excuse.
            is_indirect = name == "no" and self._refusing.isdisjoint(marked.words)
            is_sure = said[name] >= (_VERY_SURE if is_indirect else _SURE)
            if (lost or beside_a_no) and is_sure and (bare or name in _WITH_VALUES):
                chances[Act(act)] = max(chances.get(Act(act), 0.0), trust * said[name])
        if said["question"] >= _SURE and "choose" not in likely:
            # "Can we change it later?" picks no later one, however faintly.
            chances = {act: chance for act, chance in chances.items() if act.act != "choose"}
        if chances.get(Act("bye"), 0.0) > _NO_VIEW and said["bye"] >= _VERY_SURE:
            # Where the two agree, the caller is not kept on the line.
            chances[Act("bye")] = max(chances[Act("bye")], trust * said["bye"])
        yes, doubt = Act("affirm"), max(said["no"], said["unsure"])
        agrees = said["yes"] >= _VERY_SURE and doubt < 1 - _SURE
        if lost and bare and plain and context.prompt == "read_back" and agrees:
            # Where it is not enough to commit, the line asks for a plain yes.
            chances[Act("ack")] = max(chances.get(Act("ack"), 0.0), trust * said["yes"])
        elif yes in chances and doubt >= _SURE:
            chances[yes] *= 1 - trust * doubt
        return self._notes.revised(chances, sentence, marked, trust)

    def _buys(self, marked: Marked) -> bool:
        return marked.marks.acts["book"] > _SURE and not self._bought.isdisjoint(marked.words)

    def tasks(
        self, tasks: TaskShares, sentence: Sentence, marked: Marked, context: Context, trust: float
    ) -> TaskShares:
        """A request is heeded where the classifier found none, or none of that kind."""
        said, specs = marked.marks.acts, self._domain.tasks
        kinds: dict[TurnAct, list[str]] = {
            "cancel": [name for name, spec in specs.items() if spec.cancels],
            "change": [name for name, spec in specs.items() if spec.changes],
            "lookup": [name for name, spec in specs.items() if spec.looks_up],
        }
        valued = {at for s in sentence.sites if s.is_value for at in range(s.start, s.end)}
        # Whoever orders a pizza from an airline does not want a flight.
        foreign = any(
            valued.isdisjoint(span) and UNKNOWN in sentence.plain[span.start : span.stop]
            for span in marked.marks.spans("item")
        )
        only_values = len(marked.words) - len(valued) < _FEWEST_WORDS
        # A line's examples may have "booking" only in requests to change one.
        managing = sum(tasks.get(name, 0.0) for names in kinds.values() for name in names)
        is_new = managing > _LIKELY and max(said[kind] for kind in kinds) < 1 - _VERY_SURE
        # Or "get a train" only in asking for the times.
        enquiring = sum(tasks.get(name, 0.0) for name, spec in specs.items() if spec.is_enquiry)
        asks_nothing = enquiring > _LIKELY and said["question"] < _NO_VIEW
        if asks_nothing and context.held and valued and not self._buys(marked):
            # In the middle of a booking, "the children's doctor" does not ask who is on duty.
            return {None: 1.0}
        is_new |= asks_nothing and (
            self._buys(marked) or (said["book"] > _VERY_SURE and UNKNOWN in sentence.plain)
        )
        if (
            (is_new or tasks.get(None, 0.0) > _LIKELY)
            and self._domain.spec.tasks
            and not (foreign or only_values)
        ):
            kinds["book"] = [
                n for n, spec in specs.items() if not (spec.manages or spec.is_enquiry)
            ]
        kind = max(kinds, key=said.__getitem__)
        if kind == "change" and "book" in kinds and said["book"] > _LIKELY:
            # "It has to be a Saturday" changes nothing, for a caller who asks to be seen.
            kind = "book"
        if kind == "cancel" and said["book"] > _LIKELY:
            # It finds both only where an idiom has misled it.
            return tasks
        if said[kind] < _SURE or not kinds[kind]:
            return tasks
        # A request in the line's own words is the line's to judge.
        own = max((chance for name, chance in tasks.items() if name), default=0.0)
        if own >= _VERY_SURE and UNKNOWN not in sentence.plain and not is_new:
            return tasks
        # Where the classifier has no real view, the domain's first task is its main one.
        task = max(kinds[kind], key=lambda name: max(tasks.get(name, 0.0), _NO_VIEW))
        share = trust * said[kind]
        moved = {name: chance * (1 - share) for name, chance in tasks.items()}
        return moved | {task: moved.get(task, 0.0) + share}
