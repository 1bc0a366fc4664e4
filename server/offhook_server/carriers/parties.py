"""Who called, what they dialled, and whom a carrier can ring."""

import re

from offhook_server.calls.admission import plain_number

# ANONYMOUS, RESTRICTED, UNAVAILABLE, BLOCKED and UNKNOWN on a keypad, which stand for no number.
_WITHHELD = frozenset({"266696687", "7378742833", "86282452253", "2562533", "8656696"})
_SHORTEST_PUBLIC_NUMBER = 7


def user_of(party: str) -> str:
    """A call that reached the carrier by SIP names its parties by their addresses."""
    return re.split("[@;]", re.sub(r"(?i)^(sips?|tel):", "", party))[0]


def caller_number(party: str) -> str | None:
    number = plain_number(user_of(party))
    return number if number and number.removeprefix("+") not in _WITHHELD else None


def ringable(operator: str | None) -> str | None:
    """As a number or a SIP address. None for an extension, which only a PBX knows."""
    if not (operator and operator.isprintable()):
        return None
    if re.match(r"(?i)sips?:", operator):
        return operator
    if "@" in operator:
        return f"sip:{operator}"
    number = plain_number(user_of(operator))
    return number if number and len(number) >= _SHORTEST_PUBLIC_NUMBER else None
