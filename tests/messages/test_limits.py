"""The line cannot be used to send messages to strangers."""

import pytest

from offhook_server.messages.recipients import by_email, by_text
from offhook_server.messages.settings import Settings
from tests.support.acted_line import call
from tests.support.barbers import barbers
from tests.support.post import PROOF


@pytest.mark.parametrize(
    ("number", "countries", "expected"),
    [
        ("4125550147", "", "+14125550147"),
        ("+447400123456", "", "in GB"),
        ("+447400123456", "gb, us", "+447400123456"),
        ("4125550147", "GB US", "+14125550147"),
        ("07400123456", "GB", "+447400123456"),
        # Jamaica shares the code +1.
        ("8762101234", "", "in JM"),
        ("9002345678", "", "no mobile"),
        ("01134960123", "GB", "no mobile"),
        ("5550147", "", "no phone number"),
        ("4125550147&to=4125550148", "", "no phone number"),
        ("anonymous", "", "no phone number"),
    ],
)
def test_a_text_goes_only_to_a_mobile_in_the_listed_countries(
    tmp_path, number, countries, expected
):
    _, address, problem = by_text(number, barbers(tmp_path), Settings(countries=countries))
    assert address == expected if expected.startswith("+") else expected in problem and not address


@pytest.mark.parametrize(
    "given", ["a@example.com,b@example.com", "a@example.com\nBcc: b", "a&cc=b@example.com", "a@b"]
)
def test_an_email_address_is_one_address(given):
    assert by_email(given).problem


def test_one_mailbox_counts_as_one_however_it_is_written():
    same = ("annlee@example.com", "Ann.Lee+2@example.com", "a.n.n.lee@example.com")
    assert len({by_email(each).mailbox for each in (*same, "ann@example.com")}) == 2


def test_a_foreign_number_is_booked_and_gets_nothing(shop):
    line = shop()
    line.book(phone="+447400123456")
    assert (line.deliver(), line.listed()) == ([], ["confirmed withheld"])


def test_one_number_gets_only_so_many_a_day(shop, store, later):
    line = shop("reminder: none\nlimits: {per_number: 2}")
    line.book()
    sent = line.deliver()
    for time in ("11:00", "12:00"):
        call(line.board, f"move: {PROOF}", f"(time={time})", "affirm")
        sent += line.deliver()
    assert len(sent) == 2 and line.listed()[-1] == "changed withheld"
    assert ["per_number" in flag["reason"] for flag in store.flags()] == [True]
    later(hours=25)
    call(line.board, f"cancel: {PROOF}", "affirm")
    assert len(line.deliver()) == 1


@pytest.mark.parametrize(
    ("limit", "caller"), [("per_day: 2", None), ("per_number: 2", "4125550100")]
)
def test_one_line_and_one_caller_reach_only_so_many_a_day(shop, store, limit, caller):
    line = shop(f"reminder: none\nlimits: {{{limit}}}")
    for at in range(3):
        line.book(caller, time=f"1{at}:00", phone=f"412555014{at}")
    assert sorted(to for to, _ in line.deliver()) == ["+14125550140", "+14125550141"]
    call(line.board, "emergency")
    assert len(line.alerts()) == 1
