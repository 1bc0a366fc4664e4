"""Turns the groups that the decoder found into acts about numbered items."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from offhook.acts import Act, ActName, Acts
from offhook.domain.item_phrases import item_phrases
from offhook.domain.many import AMOUNTS, with_amount
from offhook.understanding.orders.cues import adds, amends, describes_again, says_again
from offhook.understanding.orders.decoder import Group, Grouped
from offhook.understanding.orders.evidence import Use, follows_up
from offhook.understanding.orders.hearing import Hearing
from offhook.understanding.orders.units import CHOICES, COPIES, PLACES, QUALITIES

_WISHED = ("wanted", *AMOUNTS)
_RESTATES = 0.45
_WITHIN_A_CLAUSE = (
    *QUALITIES, "a", "the", "it", "to", "with", "word", "filler", "opener", "pause", "courtesy",
)  # fmt: skip


@dataclass
class _Item:
    """What the turn says of one item."""

    # The heads that the new or replacing item may have; several, for a short name.
    names: Acts = ()
    short_name: str = ""
    count: int | None = None
    # By what each is about, so that of "small, I mean large" only the second stands.
    options: dict[object, Act] = field(default_factory=dict)
    # Which item of the order it is.
    pointers: list[Act] = field(default_factory=list)
    # Each one of them has become an item of its own.
    is_shared_out: bool = False
    # The place of its head, where the turn has named it.
    at: int | None = None


@dataclass(frozen=True, slots=True)
class Order:
    numbered: Acts
    # Notes, and things that the menu lacks.
    aside: Acts
    # The values that a question is about.
    asked: Acts


class OrderBuilder:
    def __init__(self, hearing: Hearing, groups: Grouped) -> None:
        self._hearing, self._row, self._groups = hearing, hearing.row, groups
        self._items: list[_Item] = []
        self._aside: list[Act] = []
        # The latest item to be named, of which "one with oat milk" may be a part.
        self._whole: _Item | None = None

    def order(self) -> Order:
        asked: list[Act] = []
        for group in self._groups:
            if any(use.stance == "ask" for use in group):
                asked += (use.informs[0] for use in group if use.informs and use.kind != "count")
            else:
                self._take(group)
        hearing = self._hearing
        if asked and hearing.discussed and all(act.slot != hearing.head for act in asked):
            asked += [hearing.discussed] if follows_up(hearing) else []
        items = [item for item in self._items if not item.is_shared_out]
        if others := self._all_but(items):
            items += (_Item(pointers=[Act("remove", *other)]) for other in others)
        elif self._restates(items):
            items = [replace(item, pointers=[]) for item in items]
            items.insert(0, _Item(pointers=[Act("remove"), Act("refer", value="all")]))
        said = filter(None, (tuple(self._acts(item)) for item in items))
        numbered = (replace(act, item=n) for n, acts in enumerate(said, 1) for act in acts)
        return Order(tuple(dict.fromkeys(numbered)), tuple(self._aside), tuple(asked))

    def _take(self, group: Group) -> None:
        heads = [use for use in group if use.kind in ("head", "pointer")]
        item = self._named([use for use in heads if use.kind == "head" and use.stance == "wanted"])
        old = next((use for use in heads if use.stance == "off"), None)
        old = old or next((use for use in heads if use.stance != "wanted"), None)
        slip = heads and heads[0].stance == "was" and self._row.is_indefinite(heads[0].at)
        if old and (item.names or slip) and (old.kind == "pointer" and old.at > heads[0].at):
            # "A muffin, no, take it off"; "two lattes, both iced"
            if old.stance == "off":
                return
            old = None if item.names else old
        if self._takes_unknown(group, item, has_head=bool(heads)):
            return
        if old and not self._point(item, group, old):
            return
        for use in group:
            describes = old and self._describes(use, old)
            if use.kind == "count" and not describes and self._row.kind(use.at + 1) != "of_them":
                item.count = _number(use)
            elif use.kind == "count" and (old or not item.names):
                item.pointers.append(replace(use.informs[0], act="refer"))
            elif use.kind == "count":
                item.count = _number(use)
            elif use.kind in CHOICES:
                self._option(item, use, group, old if describes else None)
        self._share_out(item, group)
        self._place(item, group)

    def _share_out(self, item: _Item, group: Group) -> None:
        """In "a latte and a mocha, both iced", the ice is the latte's too."""
        both = next((use.at for use in group if self._row.kind(use.at) == "all"), None)
        if both is None or not item.names or (item.count or 1) > 1:
            return
        for earlier in (each for each in self._items if each.names):
            for use in group:
                if use.at > both and use.kind in CHOICES:
                    self._option(earlier, use, group, None)

    def _named(self, heads: list[Use]) -> _Item:
        item = _Item()
        for previous, use in zip((None, *heads), heads, strict=False):
            both = tuple(act for act in use.informs if act in item.names)
            if both or not (previous and previous.at == use.at - 1):
                item.names, item.short_name = both or use.informs, self._words(use)
                item.at = use.at
        return item

    def _describes(self, use: Use, old: Use) -> bool:
        """It only says which item is meant: "the small latte"."""
        row, start = self._row, self._row.before(old.at, *QUALITIES, "count", "of_them")
        definite = row.kind(start) in ("the", "change", "instead_of") or old.stance == "was"
        before = start < use.at < old.at and (
            definite or row.has("of_them", within=range(start + 1, old.at))
        )
        return before or old.stance in ("off", "no")

    def _point(self, item: _Item, group: Group, old: Use) -> bool:
        """Says which item of the order is meant. False: the group does nothing."""
        row, context = self._row, self._hearing.context
        heads = (use for use in group if use.kind == "head" and use.stance != "wanted")
        named = old if old.kind == "head" else next(heads, None)
        name: ActName = "remove" if old.stance in ("off", "no") else "refer"
        if old.stance == "no" and (self._groups[1:] or not self._hearing.may_have_order):
            # "A latte, not a mocha" takes off only a mocha that the order has.
            known = {*context.proposed, *context.held.items()}
            just = any(set(old.informs) & set(each.names) for each in self._items)
            if just or known.isdisjoint((act.slot, act.value) for act in old.informs):
                return False
        # A slip of the tongue, unless it is "a mocha instead of a latte".
        slip = old.stance == "was" and row.follows(old.at, *QUALITIES) == "a"
        if slip and row.follows(old.at, *QUALITIES, "a") != "instead_of":
            return bool(item.names)
        if named:
            words, value = self._words(named), named.informs[0].value or ""
            shorter = row.units[named.at].shared and len(words.split()) < len(value.split())
            # "And the coffee for my wife" is one more, and not the cortado that the order has.
            shorter = shorter and not (name == "refer" and adds(row) and len(group) == 1)
            value = words if shorter or named.informs[1:] else value
            item.pointers.append(Act(name, self._hearing.head, value))
        elif name == "remove":
            item.pointers.append(Act("remove"))
        places = (row.kind(use.at) for use in group if row.kind(use.at) in PLACES)
        item.pointers += (Act("refer", value=PLACES[kind]) for kind in places)
        return True

    def _option(self, item: _Item, use: Use, group: Group, old: Use | None) -> None:
        act, row = use.informs[0], self._row
        matter = (act.slot, act.value) if use.kind == "trimming" else act.slot
        if old or use.stance == "ref":
            item.pointers.append(replace(act, act="refer"))
        elif use.stance in _WISHED:
            amount = use.stance if use.stance in AMOUNTS else ""
            item.options[matter] = replace(act, value=with_amount(amount, act.value or ""))
            if use.kind == "option" and row.kind(use.at - 1) in AMOUNTS:
                self._note(use, item, group)
        elif use.stance == "no" or not amends(row, range(use.at, group[-1].at)):
            # "No extra cheese" leaves the usual cheese.
            cue = row.kind(use.at - 1) if use.kind == "trimming" else ""
            value = with_amount(cue if cue in AMOUNTS else "", act.value or "")
            item.options[act.slot, value] = Act("deny", act.slot, value)

    def _note(self, use: Use, item: _Item, group: Group) -> None:
        """For a request that the menu has no option for: "no coriander", "extra hot"."""
        cue = max(self._row.before(use.at, "the", "word"), 0)
        request = self._hearing.quote(range(cue, use.at + 1))
        named = (self._words(each) for each in group if each.kind == "head")
        name = item.names[0].value if len(item.names) == 1 else next(named, "")
        wording = item_phrases(self._hearing.passage.language).item_note
        text = wording.format(request=request, item=name) if name else request
        self._aside.append(Act("note", value=text))

    def _takes_unknown(self, group: Group, item: _Item, has_head: bool) -> bool:
        """Answers for words that the menu lacks. True: they are the item itself."""
        hearing, row = self._hearing, self._row
        for use in (use for use in group if use.kind == "unknown" and use.stance != "was"):
            places = range(use.at, use.at + 1)
            articled = row.follows(use.at, *QUALITIES) in ("a", "count")
            # "She wants that mober iced" is about no item that the line knows, even the last.
            articled |= row.kind(use.at - 1) in ("it", "the") and hearing.is_marked(use.at, "ref")
            start = row.before(use.at, *AMOUNTS)
            if articled and not has_head and start < use.at - 1 and row.kind(start) == "option":
                # "A medium light hay" is an item, and no request for less hay.
                places = range(start + 1, use.at + 1)
            elif use.stance != "wanted" and not has_head and self._is_dropped(use):
                self._items.append(_Item(pointers=[Act("remove", hearing.head, self._words(use))]))
                return True
            elif use.stance != "wanted":
                self._note(use, item, group)
                continue
            if row.kind(use.at + 1) == "head":
                places = range(use.at, use.at + 2)
            elif has_head and articled:
                continue
            self._aside.append(Act("unlisted", hearing.head, hearing.quote(places)))
            if articled and not has_head:
                # The size in "and a large bagel" is not that of the item before it.
                return True
        return False

    def _is_dropped(self, use: Use) -> bool:
        """The unknown words are an item to take off, perhaps misheard, and no request."""
        forgoes = "forgoing" in self._row.cues[: use.at]
        return not forgoes and self._hearing.is_marked(use.at, "off")

    def _place(self, item: _Item, group: Group) -> None:
        """Relates an item to those before it in the turn."""
        hearing, row, whole = self._hearing, self._row, self._whole
        first = group[0]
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
        if hearing.discussed and item.count and not (item.names or item.pointers or whole):
            # "How much is a cortado?" "I'll have two."
            item.pointers.append(replace(hearing.discussed, act="refer"))
        kind_of = whole and any(row.cues[use.at] == "kind_of" for use in group)
        if whole and kind_of and not item.count:
            # "Some tea, the green one"
            whole.names, whole.options = item.names, whole.options | item.options
            return
        of_each = row.kinds[first.at + 1 : first.at + 3] == ("portion", "all")
        if whole and whole.names[1:] and of_each:
            # "Two naans, one of each"
            whole.is_shared_out = True
            self._items += (_Item((n,), "", item.count, {**whole.options}) for n in whole.names)
            return
        if self._described(item, group):
            return
        if again and not item.names:
            kinds = (row.kind(use.at) for use in group if row.kind(use.at) in COPIES)
            self._repeat(item, copies=COPIES.get(next(kinds, ""), ""))
        elif self._is_part(item, bool(kind_of)):
            self._split(item)
            return
        elif self._merged(item) or self._specified(item):
            return
        elif item.names and not item.pointers:
            if whole and whole.count and self._is_for_each(group):
                item.count = whole.count * (item.count or 1)
            # In "I wanted a muffin, not a cookie", it is the cookie that goes.
            says_which = any(u.kind == "head" and u.stance == "no" for g in self._groups for u in g)
            if changes and hearing.may_have_order and not (self._items or says_which):
                item.pointers.append(Act("refer"))
        elif not (item.names or item.pointers):
            self._elliptical(item, group, changes)
        self._items.append(item)
        self._whole = item if item.names else whole

    def _is_for_each(self, group: Group) -> bool:
        """ "Two lattes with a croissant each"; "two lattes, each with a croissant"."""
        row, head = self._row, next((use.at for use in group if use.kind == "head"), 0)
        lead = row.before(head, *QUALITIES, "a", "count")
        leads = row.kinds[lead - 1 : lead + 1] == ("all", "with")
        return leads or row.precedes(head, "to") == "all"

    def _is_counted_out(self, item: _Item) -> bool:
        """It points by its place, and the turn has ordered several of one thing only."""
        whole, (pointer,) = self._whole, item.pointers
        placed = (pointer.act, pointer.slot) == ("refer", None) and pointer.value != "all"
        several = whole and ((whole.count or 0) > 1 or whole is not self._items[-1])
        alone = whole is self._items[0] or pointer.value is None
        return bool(placed and several and alone and not item.names)

    def _repeat(self, item: _Item, copies: str = "") -> None:
        """ "And a small one" names the item before it again, and "the same" its options too."""
        hearing = self._hearing
        if self._whole:
            item.names, item.short_name = self._whole.names, self._whole.short_name
            item.options = {**self._whole.options, **item.options} if copies else item.options
        elif hearing.may_have_order and (held := hearing.context.held.get(hearing.head)):
            item.names = (Act("inform", hearing.head, held),)
            item.pointers += [Act("refer", value=copies)] if copies else []

    def _is_part(self, item: _Item, kind_of: bool) -> bool:
        """ "Four naans, two garlic"; "two lattes, one decaf"."""
        whole = self._whole
        if not (whole and whole.count and item.count) or item.pointers or item.count > whole.count:
            return False
        if item.names:
            return kind_of or len(whole.names) > len(set(whole.names) & set(item.names)) > 0
        differs = any(isinstance(slot, str) and slot in whole.options for slot in item.options)
        remains = whole.count > 1 or whole is not self._items[-1]
        return remains and not differs

    def _split(self, item: _Item) -> None:
        whole = self._whole
        assert whole and whole.count and item.count
        whole.count -= item.count
        whole.is_shared_out = not whole.count
        item.names = tuple(a for a in whole.names if a in item.names) or item.names or whole.names
        item.short_name = item.short_name or whole.short_name
        item.options = {**whole.options, **item.options}
        self._items.append(item)

    def _merged(self, item: _Item) -> bool:
        """ "The latte" is the one that this same turn has ordered."""
        if len(item.pointers) != 1 or item.pointers[0].act != "refer":
            return False
        meant = replace(item.pointers[0], act="inform")
        found = [each for each in self._items if each.names == (meant,) and not each.pointers]
        if not found:
            return False
        found[-1].options |= item.options
        found[-1].names = item.names or found[-1].names
        found[-1].count = item.count or found[-1].count
        return True

    def _specified(self, item: _Item) -> bool:
        """It is the item before it, said more exactly: "a tea, just ordinary black tea"."""
        whole = self._whole
        if not (whole and whole is self._items[-1]) or whole.at is None or item.at is None:
            return False
        options = {**whole.options, **item.options}
        agree = whole.options.items() <= options.items() and item.count in (None, whole.count or 1)
        if item.pointers or not agree or not says_again(self._row, whole.at, item.at):
            return False
        whole.names, whole.short_name, whole.options = item.names, item.short_name, options
        whole.at = item.at
        return True

    def _described(self, item: _Item, group: Group) -> bool:
        """It says more of the item before it: "a mocha, a large one"."""
        whole = self._whole
        if not (whole and whole is self._items[-1]) or whole.at is None:
            return False
        options = {**whole.options, **item.options}
        agree = whole.options.items() <= options.items() and whole.count in (None, item.count or 1)
        if item.names or item.pointers or not agree:
            return False
        if not describes_again(self._row, whole.at, group[0].at):
            return False
        whole.options, whole.count = options, item.count or whole.count
        return True

    def _elliptical(self, item: _Item, group: Group, changes: bool) -> None:
        """It has no head: "and a large with ham", "a small and a large latte", "one decaf"."""
        hearing = self._hearing
        opens = group[0].kind == "count" or self._row.follows(group[0].at, *QUALITIES) == "a"
        recounts = self._row.is_limited(group[0].at) and not item.options
        if changes or recounts or not (opens and (item.options or self._whole)):
            return
        later = (u for g in self._groups for u in g if u.kind == "head" and u.at > group[0].at)
        answers = any(act.slot in hearing.context.asked for act in item.options.values())
        if self._whole:
            self._repeat(item)
        elif (head := next(later, None)) and head.stance == "wanted" and not answers:
            item.names, item.short_name = head.informs, self._words(head)
        elif item.count and hearing.may_have_order:
            item.pointers.append(Act("refer", hearing.quantity, str(item.count)))
            item.count = None

    def _all_but(self, items: list[_Item]) -> list[tuple[str, str]]:
        """The other items of a read-back that is answered with "no, just the latte"."""
        hearing, row = self._hearing, self._row
        uses = [use for group in self._groups for use in group]
        if hearing.context.prompt != "read_back" or row.kind(0) != "no" or adds(row) or not items:
            return []
        if not (all(use.kind == "head" for use in uses) and row.is_limited(uses[0].at)):
            return []
        kept = {(act.slot, act.value) for use in uses for act in use.informs}
        return sorted(each for each in hearing.context.proposed - kept if each[0] == hearing.head)

    def _restates(self, items: list[_Item]) -> bool:
        """The caller gives the whole order again."""
        hearing, row = self._hearing, self._row
        whole = all(item.names and item.pointers in ([], [Act("refer")]) for item in items)
        if not (items and whole and hearing.may_have_order) or adds(row):
            return False
        restates = hearing.marked and hearing.marked.marks.acts["restate"] > _RESTATES
        if restates or "afresh" in row.cues:
            return True
        known = {*hearing.context.proposed, *hearing.context.held.items()}
        again = any((act.slot, act.value) in known for item in items for act in item.names)
        objects = hearing.context.prompt in ("read_back", "which_slot") or row.has("correction")
        return len(items) > 1 and again and objects

    def _acts(self, item: _Item) -> Iterator[Act]:
        yield from item.pointers
        if item.count is not None:
            yield Act("inform", self._hearing.quantity, str(item.count))
        if item.names[1:]:
            yield Act("unclear", self._hearing.head, item.short_name)
        else:
            yield from item.names
        yield from item.options.values()

    def _words(self, use: Use) -> str:
        unit = self._row.units[use.at]
        return " ".join(self._hearing.passage.words[unit.start : unit.end])


def _number(use: Use) -> int | None:
    value = use.informs[0].value or ""
    return int(value) if value.isdecimal() else None
