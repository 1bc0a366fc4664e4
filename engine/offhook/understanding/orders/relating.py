"""Relates each item of a turn to those before it: a part, a copy, more about one, or a new one."""

from dataclasses import replace

from offhook.acts import Act
from offhook.understanding.orders.cues.relations import adds, amends, describes_again, says_again
from offhook.understanding.orders.decoder import Group, Grouped, is_one_of_the_answers
from offhook.understanding.orders.draft import Draft
from offhook.understanding.orders.evidence import Use
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import COPIES, QUALITIES

_WITHIN_A_CLAUSE = (
    *QUALITIES, "a", "the", "it", "to", "with", "word", "filler", "opener", "pause", "courtesy",
)  # fmt: skip


class Drafts:
    def __init__(self, hearing: Hearing, groups: Grouped) -> None:
        self._hearing, self._row, self._groups = hearing, hearing.row, groups
        self.items: list[Draft] = []
        # The latest item to be named, of which "one with oat milk" may be a part.
        self._whole: Draft | None = None
        # Its count, before any of it was shared out.
        self._ordered = 0

    def offering(self, item: Draft, use: Use) -> Draft:
        """In "a doner and chips, chilli sauce", only the doner has that choice."""
        choices, choice = self._hearing.columns.choices, use.informs[0]

        def offers(each: Draft) -> bool:
            keys = ((name.value or "", choice.slot or "") for name in each.names)
            return any(choice.value in choices.get(key, ()) for key in keys)

        trails = self._row.has("pause", "stop", within=range(item.at or use.at, use.at))
        able = [e for e in self.items if offers(e) and choice.slot not in e.options]
        return able[-1] if trails and able and not offers(item) else item

    def place(self, item: Draft, group: Group) -> None:
        """Relates an item to those before it in the turn."""
        hearing, row, whole = self._hearing, self._row, self._whole
        first = group[0]
        if first.kind == "share":
            self._take_share(item)
            return
        heads = [row.cues[use.at] for use in group if use.kind == "head"]
        if self._is_for_every_share(item) or self._says_which(item, group):
            return
        if self._is_about_some_shares(item, heads):
            return
        if whole and heads == ["deal_of"]:
            # What follows the deal's name is about the dish, which has to come after the deal.
            whole.options |= item.options
            self.items.insert(self.items.index(whole), Draft(item.names, count=whole.count))
            return
        again = any(use.kind == "pointer" and use.stance == "wanted" for use in group)
        shares = [act for act in item.pointers if act.slot and act.slot == hearing.quantity]
        changes = amends(row, range(row.before(first.at, *_WITHIN_A_CLAUSE), first.at))
        changes = changes or row.precedes(group[-1].at, "courtesy") == "instead"
        if whole and whole.count and shares and item.pointers == shares:
            item.count, item.pointers = int(shares[0].value or 1), []
        elif whole and whole.count and len(item.pointers) == 1 and self._is_counted_out(item):
            # "Two lattes, the first one iced and the other hot"
            item.count, item.pointers = 1 if item.pointers[0].value else whole.count, []
        elif shares and item.pointers == shares and not (item.options or item.names):
            # "Make that two of them" says nothing of a part, so it counts the whole.
            item.count, item.pointers = int(shares[0].value or 1), []
        # "How much is a doner?" "Go on, large."
        takes_it = item.count or (
            item.options
            and hearing.columns.categories
            and not (changes or hearing.context.requested)
        )
        if hearing.discussed and takes_it and not (item.names or item.pointers or whole):
            # "How much is a cortado?" "I'll have two."
            item.pointers.append(replace(hearing.discussed, act="refer"))
        kind_of = whole and (heads == ["kind_of"] or bool(shares and not item.pointers))
        is_one = row.kind((item.at or 0) - 1) == "a" or row.cues.count("kind_of") == self._ordered
        if kind_of and self._ordered > 1 and is_one:
            # "Three biryanis, two chicken and a veg"
            item.count = item.count or 1
        if whole and kind_of and not item.count:
            # "Some tea, the green one"
            whole.names, whole.options = item.names, whole.options | item.options
            return
        of_each = row.kinds[first.at + 1 : first.at + 3] == ("portion", "all")
        if whole and whole.names[1:] and of_each:
            # "Two naans, one of each"
            whole.is_shared_out = True
            self.items += (Draft((n,), "", item.count, {**whole.options}) for n in whole.names)
            return
        if self._described(item, group):
            return
        if whole and self._ordered > 1 and item.names and {*item.names} < {*whole.names}:
            # "Three rice, two pilau and a boiled"
            item.count = item.count or 1
        if again and not whole and is_one_of_the_answers(group, hearing) and not row.has(*COPIES):
            # "A large one and a small one" orders no further one.
            again = False
        if again and not item.names:
            kinds = (row.kind(use.at) for use in group if row.kind(use.at) in COPIES)
            copies = COPIES.get(next(kinds, ""), "")
            self._whole = self._deal_to_repeat(group) or self._whole
            if copies == "same" and not (item.options or item.count):
                # "A korma, a rice, and the same for my wife"
                others = (e for e in self.items if e.names and not e.pointers and e is not whole)
                self.items += [replace(each, options={**each.options}) for each in others]
            self._repeat(item, copies)
        elif again and heads == ["variety"] and row.has("same"):
            # "The same again, but lamb"
            item.pointers += [] if whole else [Act("refer", value="same")]
            self._repeat_the_other_courses(item)
        elif self._is_part(item, bool(kind_of)):
            self._split(item)
            return
        elif self._merged(item) or self._specified(item):
            return
        elif item.names and not item.pointers:
            self._count_for_each(item, group)
            # In "I wanted a muffin, not a cookie", it is the cookie that goes.
            says_which = any(u.kind == "head" and u.stance == "no" for g in self._groups for u in g)
            changes = changes or (heads == ["variety"] and self._qualifies_the_latest(item))
            if changes and hearing.may_have_order and not (self.items or says_which):
                item.pointers.append(Act("refer"))
        elif not (item.names or item.pointers):
            self._elliptical(item, group, changes)
        self.items.append(item)
        if item.names:
            self._whole, self._ordered = item, item.count or 0

    def _qualifies_the_latest(self, item: Draft) -> bool:
        """ "A Coke, anything else?" "Diet, please." """
        hearing, words = self._hearing, self._hearing.passage.language.words
        latest = {*words(hearing.context.held.get(hearing.head, ""))}
        is_further = adds(self._row) or self._row.is_indefinite(item.at or 0)
        return latest < {*words(item.names[0].value or "")} and not is_further

    def _is_about_some_shares(self, item: Draft, heads: list[str]) -> bool:
        """ "Two chicken and a veg, the veg one mild and the others hot" orders no more."""
        whole = self._whole
        if not (whole and whole.is_shared_out and item.options) or item.count:
            return False
        shares = self.items[self.items.index(whole) + 1 :]
        if heads == ["kind_of"]:
            meant = [each for each in shares if each.names == item.names]
        else:
            is_rest = item.pointers == [Act("refer")] and not item.names
            meant = [e for e in shares if is_rest and e.options.keys().isdisjoint(item.options)]
        for each in meant:
            each.options |= item.options
        return bool(meant)

    def _repeat_the_other_courses(self, item: Draft) -> None:
        courses = self._hearing.columns.categories.values()
        own = {dish for each in courses if item.names[0].value in each for dish in each}
        named = (each for each in self.items if each.names and not each.pointers)
        others = [each for each in named if own and each.names[0].value not in own]
        self.items += [replace(each, options={**each.options}) for each in others]

    def _deal_to_repeat(self, group: Group) -> Draft | None:
        """ "A kebab meal with a coke, and another one with a water"."""
        deals, row, at = self._hearing.columns.deals, self._row, group[-1].at
        named = [each for each in self.items if each.names and each.names[0].value in deals]
        has_parts = row.kind(at + 1) == "with" and row.precedes(at + 1, "a", *QUALITIES) == "head"
        return named[-1] if named and has_parts else None

    def _says_which(self, item: Draft, group: Group) -> bool:
        """An afterthought names the item that the options before it are for: "decaf, the latte"."""
        last, row, at = self.items[-1] if self.items else None, self._row, group[-1].at
        if not (last and last.options) or last.names or last.pointers or last.count:
            return False
        points = item.pointers and all(act.act == "refer" for act in item.pointers)
        is_bare = not (item.names or item.options or item.count)
        trails = row.follows(at, *QUALITIES, "the", "filler", "correction", "word") in (
            "pause",
            "stop",
        )
        if points and is_bare and trails:
            last.pointers = item.pointers
        return bool(last.pointers)

    def _take_share(self, item: Draft) -> None:
        """Of an item of this turn, or else of one that the order has."""
        whole = self._whole
        if whole and item.count and (whole.count or 0) >= item.count:
            self._split(item)
            return
        item.pointers.append(Act("refer", self._hearing.quantity, str(item.count)))
        item.count = None
        self.items.append(item)

    def _is_for_every_share(self, item: Draft) -> bool:
        """ "Two lattes, one iced, both large" changes nothing that was ordered before them."""
        whole = self._whole
        if not whole or whole.count == (self._ordered or None) or item.names or item.count:
            return False
        if item.pointers != [Act("refer", value="all")]:
            return False
        for each in self.items[self.items.index(whole) :]:
            each.options |= item.options
        return True

    def _count_for_each(self, item: Draft, group: Group) -> None:
        """ "Two lattes, and a croissant each" is two croissants."""
        diners = None if item.at is None else self._row.units[item.at].diners
        # "A tea each, so two"
        if not diners or any(use.kind == "count" and use.at > (item.at or 0) for use in group):
            return
        ordered = self._ordered if self._whole else self._hearing.latest_count
        size = diners.size or (ordered if diners.as_ordered and ordered > 1 else None)
        item.count, item.is_uncounted = size and size * (item.count or 1), size is None

    def _is_counted_out(self, item: Draft) -> bool:
        """It points by its place, and the turn has ordered several of one thing only."""
        whole, (pointer,) = self._whole, item.pointers
        placed = (pointer.act, pointer.slot) == ("refer", None) and pointer.value != "all"
        several = whole and ((whole.count or 0) > 1 or whole is not self.items[-1])
        alone = whole is self.items[0] or pointer.value is None
        is_kind = item.at is not None and self._row.cues[item.at] == "kind_of"
        return bool(placed and several and alone and (is_kind or not item.names))

    def _repeat(self, item: Draft, copies: str = "") -> None:
        """ "And a small one" names the item before it again, and "the same" its options too."""
        hearing = self._hearing
        if self._whole:
            item.names, item.short_name = self._whole.names, self._whole.short_name
            item.options = {**self._whole.options, **item.options} if copies else item.options
        elif hearing.may_have_order and (held := hearing.context.held.get(hearing.head)):
            item.names = (Act("inform", hearing.head, held),)
            item.pointers += [Act("refer", value=copies)] if copies else []

    def _is_part(self, item: Draft, kind_of: bool) -> bool:
        """ "Four naans, two garlic"; "two lattes, one decaf"."""
        whole = self._whole
        if not (whole and whole.count and item.count) or item.pointers or item.count > whole.count:
            return False
        if item.names:
            return kind_of or len(whole.names) > len(set(whole.names) & set(item.names)) > 0
        differs = any(isinstance(slot, str) and slot in whole.options for slot in item.options)
        remains = whole.count > 1 or whole is not self.items[-1]
        return remains and not differs

    def _split(self, item: Draft) -> None:
        whole = self._whole
        assert whole and whole.count and item.count
        whole.count -= item.count
        whole.is_shared_out = not whole.count
        item.names = tuple(a for a in whole.names if a in item.names) or item.names or whole.names
        item.short_name = item.short_name or whole.short_name
        item.options = {**whole.options, **item.options}
        self.items.append(item)

    def _merged(self, item: Draft) -> bool:
        """ "The latte" is the one that this same turn has ordered."""
        if len(item.pointers) != 1 or item.pointers[0].act != "refer":
            return False
        meant = replace(item.pointers[0], act="inform")
        found = [each for each in self.items if each.names == (meant,) and not each.pointers]
        if not found:
            return False
        found[-1].options |= item.options
        found[-1].names = item.names or found[-1].names
        found[-1].count = item.count or found[-1].count
        return True

    def _specified(self, item: Draft) -> bool:
        """It is the item before it, said more exactly: "a tea, just ordinary black tea"."""
        whole = self._whole
        if not (whole and whole is self.items[-1]) or whole.at is None or item.at is None:
            return False
        options = {**whole.options, **item.options}
        agree = whole.options.items() <= options.items() and item.count in (None, whole.count or 1)
        if item.pointers or not agree or not says_again(self._row, whole.at, item.at):
            return False
        whole.names, whole.short_name, whole.options = item.names, item.short_name, options
        whole.at = item.at
        return True

    def _described(self, item: Draft, group: Group) -> bool:
        """It says more of the item before it: "a mocha, a large one"."""
        whole = self._whole
        if not (whole and whole is self.items[-1]) or whole.at is None:
            return False
        options = {**whole.options, **item.options}
        agree = whole.options.items() <= options.items() and whole.count in (None, item.count or 1)
        if item.names or item.pointers or not agree:
            return False
        if not describes_again(self._row, whole.at, group[0].at):
            return False
        whole.options, whole.count = options, item.count or whole.count
        return True

    def _elliptical(self, item: Draft, group: Group, changes: bool) -> None:
        """It has no head: "and a large with ham", "a small and a large latte", "one decaf"."""
        hearing = self._hearing
        opens = group[0].kind == "count" or self._row.follows(group[0].at, *QUALITIES) == "a"
        opens = opens or is_one_of_the_answers(group, hearing)
        recounts = self._row.is_limited(group[0].at) and not item.options
        told = {(act.slot, act.value) for act in item.options.values()}
        is_known = told and told <= hearing.context.proposed and not self.items
        if is_known and item.count and self._row.is_limited(group[0].at):
            # "Just the one large" counts those that are large already.
            item.pointers += (replace(act, act="refer") for act in item.options.values())
            item.options = {}
            return
        if changes or recounts or not (opens and (item.options or self._whole)):
            return
        later = (u for g in self._groups for u in g if u.kind == "head" and u.at > group[0].at)
        answers = any(act.slot in hearing.context.asked for act in item.options.values())
        if self._whole:
            self._repeat(item)
        elif (head := next(later, None)) and head.stance == "wanted" and not answers:
            item.names, item.short_name = head.informs, self._hearing.words(head.at)
        elif (count := item.count or self._is_one_of_them()) and hearing.may_have_order:
            item.pointers.append(Act("refer", hearing.quantity, str(int(count))))
            item.count = None

    def _is_one_of_them(self) -> bool:
        """ "Two coffees." "What size?" "A large and a small" says so of one each."""
        headless = [g for g in self._groups if all(use.kind != "head" for use in g)]
        return 1 < len(headless) <= self._hearing.latest_count
