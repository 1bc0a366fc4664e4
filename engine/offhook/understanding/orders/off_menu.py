"""What a turn asks for that the menu lacks: a note for the staff, or a thing that is not sold."""

from dataclasses import replace

from offhook.acts import Act, has
from offhook.domain.item_phrases import item_phrases
from offhook.domain.many import AMOUNTS
from offhook.domain.menus.names import alternatives
from offhook.understanding.orders.decoder import Group
from offhook.understanding.orders.draft import Draft
from offhook.understanding.orders.evidence import Use
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import QUALITIES, REMOVALS


class OffMenu:
    def __init__(self, hearing: Hearing, items: list[Draft]) -> None:
        self._hearing, self._row, self._items = hearing, hearing.row, items
        self.acts: list[Act] = []

    def note(self, use: Use, item: Draft, group: Group) -> None:
        """For a request that the menu has no option for: "no coriander", "extra hot"."""
        row = self._row
        cue = max(row.before(use.at, "the", "word"), 0)
        cue = group[0].at if self.is_about_some(group) else cue
        # "Leave the coriander off" means the opposite without its last word.
        request = self._hearing.quote(range(cue, use.at + 1 + (row.kind(use.at + 1) == "off")))
        named = (self._hearing.words(each.at) for each in group if each.kind == "head")
        name = item.names[0].value if len(item.names) == 1 else next(named, "")
        is_apart = row.has("pause", "stop", "and", within=range(item.at or use.at, use.at))
        if is_apart and use.kind == "unknown" and any(each.names for each in self._items):
            # After several dishes, nothing says that it is for the last.
            name = ""
        if self._items and self._items[-1].names and self.is_about_some(group):
            whole = self._items[-1]
            name = whole.short_name if whole.names[1:] else whole.names[0].value
        wording = item_phrases(self._hearing.passage.language).item_note
        text = wording.format(request=request, item=name) if name else request
        self.acts.append(Act("note", value=text))

    def is_about_some(self, group: Group) -> bool:
        """ "One without salad" is a request, and leaves the count as it is."""
        count, *rest = group
        is_request = rest and all(map(self._is_a_request, rest))
        whole = (self._items[-1].count or 1) if self._items else self._hearing.latest_count
        is_fewer = 0 < self._row.number(count.at) < whole
        return bool(is_request) and is_fewer and not self._row.is_limited(count.at)

    def _is_a_request(self, use: Use) -> bool:
        """It is off the menu, or a choice that only other dishes have."""
        if use.kind != "option" or not (self._items and self._items[-1].names):
            return use.kind == "unknown" and use.stance != "wanted"
        slot = use.informs[0].slot
        offered = {dish for dish, each in self._hearing.columns.choices if each == slot}
        named = {act.value for item in self._items for act in item.names}
        return bool(offered) and offered.isdisjoint(named)

    def second_choice(self, choice: str, item: Draft) -> None:
        hearing = self._hearing
        phrases = item_phrases(hearing.passage.language)
        request = phrases.second_choice.format(choice=choice)
        name = item.names[0].value if item.names else hearing.context.held.get(hearing.head)
        text = phrases.item_note.format(request=request, item=name) if name else request
        self.acts.append(Act("note", value=text))

    def alternative(self, item: Draft) -> None:
        """The pork of "curry pork", for "Curry Chicken/Pork": the dish's choice, or else a note."""
        hearing, name = self._hearing, item.names[0].value or ""
        language = hearing.passage.language
        said = language.words(item.short_name)
        named = [word for word in alternatives(name) if {*language.words(word)} <= {*said}]
        if len(named) != 1:
            return
        for (dish, slot), values in hearing.columns.choices.items():
            for value in (
                v for v in values if dish == name and language.words(v) == language.words(named[0])
            ):
                item.options.setdefault(slot, Act("inform", slot, value))
                return
        text = item_phrases(language).item_note.format(request=named[0].lower(), item=name)
        self.acts.append(Act("note", value=text))

    def takes_lacking(self, heads: list[Use]) -> bool:
        lacking = [use.informs[0] for use in heads if self._row.cues[use.at] == "lacking"]
        self.acts += (replace(act, act="unlisted") for act in lacking)
        head, held = self._hearing.head, self._hearing.context.held
        if (
            lacking
            and self._row.kinds.count("head") == 1
            and head in held
            and self._row.has("change")
        ):
            # The change was meant for this order, and for no earlier one.
            self._items.append(Draft(pointers=[Act("refer", head, held[head])]))
        return bool(lacking)

    def takes_unknown(self, group: Group, item: Draft, has_head: bool) -> bool:
        """Answers for words that the menu lacks. True: they are the item itself."""
        hearing, row = self._hearing, self._row
        for use in (use for use in group if use.kind == "unknown" and use.stance != "was"):
            places = range(use.at, use.at + 1)
            articled = row.follows(use.at, *QUALITIES, "of_them") in ("a", "count")
            # "She wants that mober iced" is about no item that the line knows, even the last.
            articled |= row.kind(use.at - 1) in ("it", "the") and hearing.is_marked(use.at, "ref")
            # "Large bagel" opens an order as well as "a large bagel" does.
            opens = row.kind(use.at - 1) == "option" and not hearing.may_have_order
            articled |= opens and not any(item.names for item in self._items)
            start = row.before(use.at, *AMOUNTS)
            if articled and not has_head and start < use.at - 1 and row.kind(start) == "option":
                # "A medium light hay" is an item, and no request for less hay.
                places = range(start + 1, use.at + 1)
            elif use.stance != "wanted" and not has_head and self._is_dropped(use):
                self._items.append(
                    Draft(pointers=[Act("remove", hearing.head, self._hearing.words(use.at))])
                )
                return True
            elif use.stance != "wanted" and not self._has_nothing_to_leave_off():
                self.note(use, item, group)
                continue
            if row.kind(use.at + 1) == "head":
                places = range(use.at, use.at + 2)
            elif has_head and articled:
                continue
            self.acts.append(Act("unlisted", hearing.head, hearing.quote(places)))
            last = row.units[places[-1]]
            is_other_kind = last.short and (row.units[use.at].short or not last.informs[1:])
            if places[1:] and has_head and is_other_kind:
                # Whoever asks for a lamb vindaloo has not ordered the chicken one.
                return True
            if articled and not has_head:
                # The size in "and a large bagel" is not that of the item before it.
                return True
        return False

    def _has_nothing_to_leave_off(self) -> bool:
        """ "So no pizza, then?", after an answer and before any order."""
        context, head = self._hearing.context, self._hearing.head
        return has(context.acts, "answer") and not (head in context.held or self._row.has("head"))

    def _is_dropped(self, use: Use) -> bool:
        """The unknown words are an item to take off, perhaps misheard, and no request."""
        hearing, row = self._hearing, self._row
        if "forgoing" in row.cues[: use.at]:
            return False
        # After such a verb, it takes the reader's word to make them a part of an item.
        is_removed = row.follows(use.at, "the") in REMOVALS and not hearing.is_marked(use.at, "no")
        return is_removed or hearing.is_marked(use.at, "off")
