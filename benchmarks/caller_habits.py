"""What DSTC2's callers do when the line has them wrong: the simulated caller's rates.

It reads the transcripts' labels, so none of it depends on a recogniser or a policy of ours.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import click

from offhook.acts import DONTCARE, Act, Acts, has
from offhook.records.corpus import CorpusCall, CorpusTurn, read_corpus

# That line repeats the caller's wishes as it offers a restaurant, or says that it has none.
_REPEATS = ("implicit_confirm", "inform", "canthelp")
_SEARCHED = ("canthelp", "offer")
_FILLED_PAUSES = frozenset({"uh", "um", "ah"})

Finding = tuple[str, bool]


def findings(call: CorpusCall) -> Iterator[Finding]:
    wanted: Mapping[str, str] = {}
    for at, turn in enumerate(call.turns):
        said, acts = turn.system.acts, turn.label.acts or ()
        yield from _at_a_confirmation(said, acts, wanted)
        yield from _at_an_echo(turn, wanted)
        if slot := next((a.slot for a in said if a.act == "request"), None):
            when = "again" if slot in wanted else "at first"
            yield (
                f"Asked {when}: answers",
                any(a.act == "inform" and a.slot in (slot, None) for a in acts),
            )
            yield f"Asked {when}: leaves", has(acts, "bye") or turn is call.turns[-1]
        yield from _after_a_value(call, at, wanted)
        wanted = turn.label.goal or {}


def _is_wrong(act: Act, wanted: Mapping[str, str]) -> bool:
    return wanted.get(act.slot or "", DONTCARE) not in (DONTCARE, act.value)


def _corrects(acts: Acts, wrong: Act) -> bool:
    return any(
        act.slot == wrong.slot and (act.act == "inform") != (act.value == wrong.value)
        for act in acts
        if act.act in ("inform", "deny")
    )


def _at_a_confirmation(said: Acts, acts: Acts, wanted: Mapping[str, str]) -> Iterator[Finding]:
    for asked in (act for act in said if act.act == "confirm" and act.slot in wanted):
        if asked.value == wanted[asked.slot or ""]:
            continue
        corrects = _corrects(acts, asked)
        if corrects or has(acts, "affirm", "negate"):
            yield "A wrong confirmation: says yes", has(acts, "affirm") and not corrects
        if corrects or has(acts, "negate"):
            yield "A wrong confirmation, refused: gives the right value at once", corrects


def _at_an_echo(turn: CorpusTurn, wanted: Mapping[str, str]) -> Iterator[Finding]:
    acts, text = turn.label.acts or (), (turn.system.text or "").lower()
    repeated = [a for a in turn.system.acts if a.act in _REPEATS and a.slot in wanted and a.value]
    repeated = sorted(set(repeated), key=lambda act: text.rfind(act.value or ""))
    wrong = [act for act in repeated if _is_wrong(act, wanted)]
    if len(wrong) != 1 or not acts:
        return
    passes = not (_corrects(acts, wrong[0]) or has(acts, "negate", "restart"))
    yield f"A wrong value in an echo of {len(repeated)}: lets it pass", passes
    if len(repeated) > 1:
        place = "last" if wrong[0] is repeated[-1] else "not last"
        yield f"A wrong value that is {place} of several: lets it pass", passes


def _after_a_value(call: CorpusCall, at: int, wanted: Mapping[str, str]) -> Iterator[Finding]:
    """A new value, and whether the caller gives it up before the line has turned it down."""
    turn = call.turns[at]
    given = [a for a in turn.label.acts or () if a.act == "inform" and a.slot not in wanted]
    hesitates = not _FILLED_PAUSES.isdisjoint((turn.label.text or "").split())
    if given:
        yield "Gives a new value: with a filled pause", hesitates
    for act in given:
        changes = False
        for later in call.turns[at + 1 :]:
            if changes or any(each.act in _SEARCHED for each in later.system.acts):
                break
            changes = _corrects(later.label.acts or (), act)
        yield f"A value given {'with' if hesitates else 'without'} one: changes it unasked", changes


@click.command(help=__doc__)
@click.argument("data", default="../shared", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    found: dict[str, list[bool]] = defaultdict(list)
    for call in read_corpus(data / "data/dstc2/train.jsonl.gz"):
        for name, holds in findings(call):
            found[name].append(holds)
    print("| The caller | Cases | Share |\n|---|---|---|")
    for name, cases in sorted(found.items()):
        print(f"| {name} | {len(cases):,} | {sum(cases) / len(cases):.3f} |")


if __name__ == "__main__":
    main()
