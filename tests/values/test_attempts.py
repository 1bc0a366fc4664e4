"""What several attempts at one value add up to. A bar parts hearings, and a slash attempts."""

from datetime import datetime

import pytest

from offhook.languages import language_for
from offhook.languages.dictation import Hearing, consensus
from offhook.languages.value_type import SlotLimits
from offhook.nbest import shares

NOW = datetime(2030, 3, 4)
BRITISH = language_for("en-GB")


def agreed(name, said, refused=(), **limits):
    born = name == "born"
    kind = BRITISH.birth_date() if born else BRITISH.value_types[name](SlotLimits(**limits))
    lists = [attempt.split(" | ") for attempt in said.split(" / ")]
    attempts = [tuple(map(Hearing, ts, shares([-at for at in range(len(ts))]))) for ts in lists]
    return consensus(kind, attempts, refused, NOW)


@pytest.mark.parametrize(
    ("name", "said", "value"),
    [
        ("name", "Dana Whitlock / Dana Whitlock / d a m a w h i p l o c k", "Dana Whitlock"),
        ("name", "Jon Okafor | John Okafor / j o h n", "John Okafor"),
        ("name", "Dana Smith / S M Y T H", "Dana Smyth"),
        ("name", "Ruth Clarke | Ruth Clark / ru t h CL ar k", "Ruth Clark"),
        ("name", "Mina O'Dowd / o d o w d", "Mina O'Dowd"),
        ("name", "Nora Fenwick | Laura Fenwick / november oscar romeo", "Nora Fenwick"),
        ("name", "Ivor Whitlock / e v a n w h i t l o c k", "Evan Whitlock"),
        ("name", "Dana Whitlock / Dana", "Dana Whitlock"),
        ("postcode", "l s 1 4 / 1 4 a p", "LS1 4AP"),
        ("postcode", "l s 1 4 a b / l f 1 4 a p / l s 1 4 a p", "LS1 4AP"),
        ("postcode", "any 1 free q tea", "NE1 3QT"),
        ("postcode", "k k t 2 6 j j w", "KT2 6JW"),
        ("digits", "92345678 / 12345670 / 12349678", "12345678"),
        ("spelled", "it's AB12 CDE", "AB12CDE"),
        ("spelled", "AB 12 CDE", "AB12CDE"),
        ("spelled", "KU19 SEE", "KU19SEE"),
        ("spelled", "ABC 1234", "ABC1234"),
        ("spelled", "Yankee Kilo one nine X-ray Tango Romeo", "YK19XTR"),
        ("spelled", "AB12 CDE / AP12 CDE / a b one two c d e", "AB12CDE"),
        ("digits", "1234 / 5678", "12345678"),
        ("born", "1403 1985", "1985-03-14"),
        ("born", "14th of the 3rd 1985 / 14th of March", "1985-03-14"),
        ("email", "jo at example dot com | joe at example dot com / j o e at example dot com",
         "joe@example.com"),
    ],
)  # fmt: skip
def test_attempts_add_up(name, said, value):
    found = agreed(name, said, **({"length": 8} if name == "digits" else {}))
    assert next(iter(found)) == value
    assert sum(found.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "said", "refused", "value"),
    [
        ("name", "Smith | Smyth / Smith | Smyth", "Smith", "Smyth"),
        ("name", "Smith | Smyth / Smith | Smyth / Okafor", "Smith", "Okafor"),
        ("name", "Dana Witlock / W H I T L O C K", "Dana Witlock", "Dana Whitlock"),
        ("name", "Sunday Okoro / no, Okoroh", "Sunday Okoro", "Sunday Okoroh"),
        ("postcode", "B33 8TH / no, 8TJ", "B33 8TH", "B33 8TJ"),
        ("postcode", "B33 8TH / B33 8TH / G1 1ST", "B33 8TH", "G1 1ST"),
        ("phone", "02079460958 / 0959", "02079460958", "02079460959"),
        ("phone", "02079460958 / no, it ends in 1234", "02079460958", "02079461234"),
        ("address", "14 Oak Lane / no, forty", "14 Oak Lane", "40 Oak Lane"),
        ("address", "Elm Street / twelve", "Elm Street", "12 Elm Street"),
    ],
)
def test_after_a_no_the_last_attempt_decides(name, said, refused, value):
    found = agreed(name, said, {refused})
    assert next(iter(found)) == value
    assert refused not in found


def test_a_code_that_broke_off_is_not_completed_by_a_guess():
    assert not agreed("postcode", "B33")
    assert not agreed("digits", "12345678 | 12345679 / 555", {"12345678"}, length=8)
