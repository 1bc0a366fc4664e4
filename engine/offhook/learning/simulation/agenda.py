"""An agenda-based caller: the line's acts push what the caller has to say, and a turn pops it.

benchmarks/caller_habits.py measures some of its habits on real calls. The rest are assumptions.
"""

from random import Random

from offhook.acts import DONTCARE, Act, Acts, has
from offhook.dialogue.tasks.filling import applies
from offhook.dialogue.tasks.ordering import Ordering
from offhook.domain.legs import ONE_WAY
from offhook.learning.simulation.attention import chance_to_notice
from offhook.learning.simulation.basket import Basket
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.loose_goals import loosened

# Measured.
_CORRECTS_AFTER_NO = 0.451
_ANSWERS_WHEN_ASKED_AGAIN = 0.953
_HESITATES = 0.033

# Assumed.
_THINKS_AGAIN_AFTER_HESITATING = 0.5
_USES_THE_KEYPAD = 0.7
_OPENS_WITH_SLOT = 0.4
_VOLUNTEERS_SLOT = 0.12
_OPENS_WITH_ENQUIRY = 0.2
_CHANGES_GOAL = 0.1
_ASKS_QUESTION = 0.2
_ANSWERS_AFTER_CORRECTING = 0.5
_MOST_CORRECTIONS = 2
# It hangs up after this many turns that showed that it was not understood.
_PATIENCE = (5, 10)
# The goal changes, and the question comes up, within this many turns of the start.
_EARLY_TURNS = 5


class AgendaCaller:
    def __init__(self, goal: Goal, random: Random) -> None:
        self.goal = goal = loosened(goal, random)
        self.hesitates, self.uses_keys = False, random.random() < _USES_THE_KEYPAD
        self._random = random
        self._agenda = list(goal.values)
        self._told: set[str] = set()
        self._mends: list[Act] = []
        # It listens for a value that it has changed, or once objected to.
        self._watched: set[str] = set()
        # It has noticed a wrong value in the reply that it is answering.
        self._objects = False
        self._patience = random.randint(*_PATIENCE)
        self._turn = 0
        self._menu = goal.task.menu if isinstance(goal.task, Ordering) else None
        self._basket = Basket(self._menu, goal.items, random) if self._menu else None
        self._change_at = self._early_turn(_CHANGES_GOAL)
        questions = list(goal.domain.spec.requestable)
        self._ask_at = self._early_turn(_ASKS_QUESTION) if questions else None
        self._question = random.choice(questions) if questions else None
        enquiries = [n for n, t in goal.domain.tasks.items() if t.leads_to == goal.task.name]
        enquires = enquiries and self._does(_OPENS_WITH_ENQUIRY)
        self._intent = random.choice(enquiries) if enquires else goal.task.name

    def respond(self, system_acts: Acts) -> tuple[Acts, str | None] | None:
        """Its acts and the task that they name; None when it hangs up."""
        self._turn += 1
        changed, self._objects = self._change_goal(), False
        is_asked_again = any(a.act == "request" and a.slot in self._told for a in system_acts)
        acts, intent = self._answer(system_acts)
        self._patience -= self._objects or is_asked_again or has(system_acts, "not_understood")
        if self._patience < 0:
            return None
        if changed:
            acts = [*(act for act in acts if act.act != "affirm"), self._inform(changed)]
        elif self._turn == self._ask_at and not has(system_acts, "read_back", "hello"):
            acts, intent = [Act("request", self._question)], None
        given = [a.slot for a in acts if a.act == "inform" and a.slot and a.slot not in self._told]
        self._waver([slot for slot in given if slot in self.goal.values])
        self._told.update(given)
        self._agenda = [slot for slot in self._agenda if slot not in self._told]
        return tuple(dict.fromkeys(acts)), intent

    def _waver(self, given: list[str]) -> None:
        """A value that it is unsure of may not be what it wants, once it hears that again."""
        self.hesitates = bool(given) and self._does(_HESITATES)
        if self.hesitates and self._does(_THINKS_AGAIN_AFTER_HESITATING):
            self._watched.add(slot := self._random.choice(given))
            self.goal = self.goal.changed(slot, self._random)

    def _answer(self, system_acts: Acts) -> tuple[list[Act], str | None]:
        if self._basket:
            self._basket.listen(system_acts)
        if has(system_acts, "read_back"):
            return self._answer_read_back(system_acts), None
        if self._basket and (ordering := self._order(self._basket, system_acts)):
            return ordering, self._intent if has(system_acts, "hello") else None
        refused = [a for a in system_acts if a.act == "invalid" and a.slot in self._told]
        # "There's nothing left on Friday" repeats a value too.
        repeated = [*(a for a in system_acts if a.act == "implicit_confirm"), *refused]
        mistaken = dict.fromkeys(a.slot for a in repeated if self._is_wrong(a))
        noticed = [slot for slot in mistaken if slot and self._notices(system_acts, True, slot)]
        corrections = [Act("negate"), *map(self._inform, noticed[:_MOST_CORRECTIONS])]
        asks_slot = has(system_acts, "request")
        if noticed and not (asks_slot and self._does(_ANSWERS_AFTER_CORRECTING)):
            return corrections, None
        question = system_acts[-1] if system_acts else Act("hello")
        if question.act == "request" and question.slot:
            balks = question.slot in self._told and not self._does(_ANSWERS_WHEN_ASKED_AGAIN)
            answer = [] if balks else self._answer_request(question.slot)
            answer += self._volunteered(_VOLUNTEERS_SLOT)
            return (corrections if noticed else []) + answer, None
        if question.act == "confirm":
            return self._answer_confirm(question, system_acts), None
        if question.act == "select":
            return self._answer_select([act for act in system_acts if act.act == "select"]), None
        if question.act == "which_slot":
            return self._mends or [Act("affirm")], None
        if self._turn > 1:
            self._agenda, self._told = list(self.goal.values), set()
        return self._volunteered(_OPENS_WITH_SLOT), self._intent

    def _answer_request(self, slot: str) -> list[Act]:
        """Asked where to deliver, whoever means to collect says so."""
        domain, values = self.goal.domain, self.goal.values
        reasons = () if applies(domain, slot, values) else domain.slots[slot].spec.only_if
        return [self._inform(name) for name in reasons if name in values] or [self._inform(slot)]

    def _order(self, basket: Basket, system_acts: Acts) -> list[Act]:
        """Nothing where the line is not asking about the items."""
        question = system_acts[-1] if system_acts else Act("hello")
        if question.act in ("hello", "reqmore"):
            mends = self._noticed_in_items(basket, system_acts, in_passing=True)
            return mends or basket.more() or [Act("negate")]
        if (
            question.act == "confirm"
            and question.item
            and sum(a.act == "confirm" for a in system_acts) > 1
        ):
            self._mends = self._noticed_in_items(basket, system_acts)
            return self._verdict()
        about_items = self._menu and question.slot in self._menu.slots
        return basket.answer(question, system_acts) if about_items else []

    def _answer_read_back(self, system_acts: Acts) -> list[Act]:
        """The longer it is, the likelier a wrong value is to get a yes."""
        heard = {act.slot: act.value for act in system_acts if act.act == "confirm"}
        goal, search = self.goal, self.goal.search
        wrong = [s for s in goal.task.slots if not goal.accepts(s, heard.get(s) or DONTCARE)]
        if search and set(wrong) & set(search.spec.match):
            # With the wrong route, it has no quarrel with the time yet.
            wrong = [slot for slot in wrong if slot != search.slot]
        # What it has yet to ask for, it does not forget.
        untold = goal.values.keys() - self._told
        wrong = [s for s in wrong if s in untold or self._notices(system_acts, False, s)]
        self._mends = [act for slot in wrong[:_MOST_CORRECTIONS] for act in self._restated(slot)]
        if self._basket:
            mends = self._noticed_in_items(self._basket, system_acts)
            self._mends = mends or self._basket.more() or self._mends
        return self._verdict()

    def _noticed_in_items(
        self, basket: Basket, system_acts: Acts, in_passing: bool = False
    ) -> list[Act]:
        """It puts one item right at a time, and listens for what it has objected to in that one."""
        for mends in basket.corrections(system_acts):
            if self._notices(system_acts, in_passing, f"{mends[0].value} {mends[-1].slot}"):
                return mends
        return []

    def _verdict(self) -> list[Act]:
        if not self._mends:
            return [Act("affirm")]
        return [Act("negate"), *(self._mends if self._does(_CORRECTS_AFTER_NO) else [])]

    def _answer_confirm(self, question: Act, system_acts: Acts) -> list[Act]:
        slot = question.slot
        if not (slot and self._is_wrong(question) and self._notices(system_acts, False, slot)):
            return [Act("affirm"), *self._volunteered(_VOLUNTEERS_SLOT if question.slot else 0)]
        told = self._restated(slot) if self._does(_CORRECTS_AFTER_NO) else []
        return [Act("negate"), *told]

    def _answer_select(self, options: list[Act]) -> list[Act]:
        slot = options[0].slot or ""
        for place, option in enumerate(options, 1):
            if not self._is_wrong(option):
                by_place = self._does(0.5)
                return [
                    Act("choose", value=str(place))
                    if by_place
                    else Act("inform", slot, option.value)
                ]
        return [Act("negate"), *self._restated(slot)]

    def _restated(self, slot: str) -> list[Act]:
        search = self.goal.search
        by_description = search and not search.ordered and slot == search.slot
        return list(map(self._inform, search.spec.match if search and by_description else [slot]))

    def _change_goal(self) -> str | None:
        if self._turn != self._change_at or not (told := sorted(self._told & {*self.goal.values})):
            return None
        slot = self._random.choice(told)
        self._watched.add(slot)
        self.goal = self.goal.changed(slot, self._random)
        return slot

    def _is_wrong(self, act: Act) -> bool:
        if act.slot not in self.goal.task.slots or not (act.slot and act.value):
            return False
        return act.value != self.goal.wish(act.slot) and not self.goal.accepts(act.slot, act.value)

    def _volunteered(self, chance: float) -> list[Act]:
        return [self._inform(slot) for slot in self._agenda if self._does(chance)]

    def _inform(self, slot: str) -> Act:
        legs = self.goal.legs
        if legs and slot not in legs.one_way and slot not in self.goal.values:
            return Act("inform", legs.trip, ONE_WAY)
        if (wish := self.goal.loose.get(slot)) and slot not in self._told:
            return Act("inform", slot, str(wish))
        return Act("inform", slot, self.goal.wish(slot))

    def _notices(self, system_acts: Acts, in_passing: bool, slot: str) -> bool:
        notices = self._does(chance_to_notice(system_acts, in_passing)) or slot in self._watched
        self._watched.update([slot] if notices else ())
        self._objects |= notices
        return notices

    def _early_turn(self, chance: float) -> int | None:
        return self._random.randint(2, _EARLY_TURNS) if self._does(chance) else None

    def _does(self, chance: float) -> bool:
        return self._random.random() < chance
