"""How English spelling roughly sounds, and how far apart two sounds are on a telephone."""

import re
from functools import lru_cache
from itertools import permutations

# Applied in order. Capitals are sounds that have no letter: Ch, Sh, Th.
_RULES = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^[kgp]n", "n"),
        (r"^wr", "r"),
        (r"^wh(?=ol)", "h"),
        (r"mb$", "m"),
        (r"ou(?=[bp]l|ch|ng)", "u"),
        (r"(?<=[bt])re$", "er"),
        (r"ph", "f"),
        (r"sch", "sk"),
        (r"t?ch(?![rl])|cc(?=i)", "C"),
        (r"sh|[ts]i(?=on|an|a$)", "S"),
        (r"th", "T"),
        (r"(?<=[aeiou])gh", ""),
        (r"d?g(?=e$|es$)|dg|g(?=[ei][nor])", "j"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu(?!e$)", "kw"),
        (r"[cq]u?(?=e$)|[cq]", "k"),
        (r"x", "ks"),
        (r"([aeiou][^aeiou]+)le$", r"\1l"),
        (r"([aeiouy][^aeiou])e(?=[sd]?$)", r"\1"),
        (r"(?<=.)h", ""),
        (r"ee|ea|ie|ey$|(?<=[^aeiou])y", "i"),
        (r"oo|ew|ue", "u"),
        (r"a[uw]|o[auw]", "o"),
        (r"[ae][iy]", "e"),
        (r"(.)\1+", r"\1"),
    )
)
_VOWELS = "aeiou"
# Consonants that a narrow band confuses. The first of each group stands for it.
_GROUPS = ("pb", "td", "kg", "fvT", "sSCj", "mn", "lr")
_NEIGHBOURS = (
    "bv",
    "pt",
    "tk",
    "pk",
    "bd",
    "dg",
    "fs",
    "Tt",
    "Td",
    "Ts",
    "Ct",
    "Ck",
    "wv",
    "yi",
    "wu",
)
_SWAP_COST = {
    **{pair: 0.7 for group in _NEIGHBOURS for pair in permutations(group, 2)},
    **{pair: 0.5 for group in _GROUPS for pair in permutations(group, 2)},
    **dict.fromkeys(permutations(_VOWELS, 2), 0.5),
}
_GAP_COST = dict.fromkeys(_VOWELS + "hwy", 0.6) | dict.fromkeys("tdlr", 0.8)
_OUTLINE = str.maketrans(
    {sound: group[0] for group in _GROUPS for sound in group} | dict.fromkeys(_VOWELS + "hwy")
)


@lru_cache(maxsize=16384)
def sounds(word: str) -> str:
    """About one character a sound: "phoenix" is "foeniks"."""
    for pattern, sound in _RULES:
        word = pattern.sub(sound, word)
    return word


def outline(sounded: str) -> str:
    """Only the broad classes of the consonants, which most mishearings keep."""
    return sounded.translate(_OUTLINE)


def syllables(sounded: str) -> int:
    return len(re.findall(f"[{_VOWELS}]+", sounded))


def distance(heard: str, meant: str) -> float:
    """Edit distance, in which like sounds are cheap to swap and faint ones cheap to lose."""
    gaps = [_GAP_COST.get(sound, 1.0) for sound in meant]
    row = [0.0]
    for gap in gaps:
        row.append(row[-1] + gap)
    for sound in heard:
        lost = _GAP_COST.get(sound, 1.0)
        above, row = row, [row[0] + lost]
        for j, other in enumerate(meant):
            swap = 0.0 if sound == other else _SWAP_COST.get((sound, other), 1.2)
            row.append(min(above[j] + swap, above[j + 1] + lost, row[j] + gaps[j]))
    return row[-1]
