"""Names, addresses, postcodes, phone numbers and e-mail, each from one hearing."""

from datetime import datetime
from random import Random

import pytest

from offhook.languages import language_for
from offhook.languages.value_type import SlotLimits

NOW = datetime(2030, 3, 4)


def kind(name, tag="en", **limits):
    return language_for(tag).value_types[name](SlotLimits(**limits))


def read(value_type, text):
    """The longest match, and of those the likeliest."""
    found = value_type.find(value_type.words(text), NOW)
    best = max(found, key=lambda match: (match.end - match.start, match.weight), default=None)
    return best and value_type.as_written(best.value, text)


def cases(table):
    return [(text, value) for value, texts in table.items() for text in texts.split(" | ")]


@pytest.mark.parametrize(
    ("text", "name"),
    cases(
        {
            "O'Brien": "O'Brien | o\u2019brien | O Brien | O apostrophe B R I E N | under O'BRIEN",
            "Smith-Jones": "smith-jones | Smith hyphen Jones | my name is Smith-Jones",
            "McDonald": "mcdonald | Mc Donald | M C D O N A L D",
            "DeShawn D'Angelo": "DeShawn D'Angelo",
            "José Núñez": "José Núñez",
            "Sunday Okoro": "Sunday Okoro | it's Sunday Okoro, thanks",
            "Friday Adeyemi": "Friday Adeyemi",
            "April May": "April May",
            "Long": "Mr. Long | Long",
            "Friday": "Mrs Friday",
            "Jane Good": "Jane Good",
            "Anna B Smith": "Anna B. Smith",
            "A J Patel": "A. J. Patel",
            "Tom": "t for Tommy, o, m | tango oscar mike | T as in tiger, O for orange, M",
            "Lee": "L, double E | L E E for two",
        }
    ),
)
def test_names(text, name):
    assert read(kind("name"), text) == name


@pytest.mark.parametrize("text", ["Sunday", "Sunday please", "next Sunday", "Friday night"])
def test_a_day_is_no_name(text):
    assert read(kind("name"), text) is None


@pytest.mark.parametrize(
    "address",
    [
        *("Flat 3, Rose Court, 27 The Crescent", "22 Park Lane Court", "12 1/2 Elm Street"),
        *("55 Avenue of the Americas", "8 Kingsway", "19 Mill Hill", "Honeysuckle Cottage"),
        *("The Old Rectory, Church Lane, Little Snoring", "PO Box 123", "123 Route 66"),
        *("Unit 7B, Riverside Business Park", "7 O'Connell Street", "12-14 Elm Street"),
        *("3/1, 45 Byres Road", "2 High Street, Stoke-on-Trent", "8 Mill Road West End"),
        *("45 West 34th Street, Floor 3", "6 Station Approach", "9 The Green", "5 New Way"),
    ],
)
def test_an_address_is_kept_as_it_was_said(address):
    street = kind("address")
    assert read(street, address) == read(street, f"my address is {address}, and hurry") == address
    assert street.problem(address, NOW) is None


@pytest.mark.parametrize(
    ("text", "address"),
    cases(
        {
            "40 Oak Lane": "14 Oak Lane, no, 40 | 14, no, 40 Oak Lane | 14 Oak Lane, I mean forty",
            "14 Elm Lane": "14 Oak, no, Elm Lane | 14 Oak Lane, sorry, Elm",
            "14 Oak Road": "14 Oak Lane, sorry, Road | 3 Mill Hill, no, 14 Oak Road",
            "12 Oak Lane, Apartment 5": "12 Oak Lane apartment 4, no, 5",
            "12 Oak Lane": "12 Oak Lane and ring the bell | 12 Oak Lane, no onions",
            "105 Kingsway": "one hundred and five kingsway",
            None: "4111 1111 1111 1111 visa | I don't know | hang on",
        }
    ),
)
def test_addresses(text, address):
    assert read(kind("address"), text) == address


def test_words_of_no_pattern_are_an_address_only_when_one_is_asked_for():
    street = kind("address")
    (match,) = street.find(street.words("two large lattes"), NOW)
    assert not street.fits_unasked(match.value, match.weight, NOW)


@pytest.mark.parametrize(
    ("text", "postcode"),
    cases(
        {
            "B33 8TH": "B33 8TH | b thirty three eight t h | B32, sorry, B33 8TH | "
            "B33 8TJ, no, 8TH | B32 8TH, I mean B33 | B33 8TJ, no, H",
            "G1 1ST": "G1 1ST | golf one one sierra tango",
            "N1 2ND": "N1 2ND",
            "CV1 3RD": "CV1 3RD",
            "SW1A 1AA": "sw1a1aa | it's S W one A, one double A, thanks",
            "TN1 2LL": "t for Tommy n as in Nancy one, two, double l",
            "W1 0AX": "double you one oh a x",
            "LS1 4AP": "I live at 4 Oak Lane LS1 4AP",
            None: "yes | a table for two at 7 pm",
        }
    ),
)
def test_british_postcodes(text, postcode):
    assert read(kind("postcode", "en-GB"), text) == postcode


def test_half_a_postcode_is_vague_and_a_short_zip_code_is_refused():
    british, zip_code = kind("postcode", "en-GB"), kind("postcode")
    assert british.problem(read(british, "B33"), NOW) == "vague"
    assert zip_code.problem(read(zip_code, "1521"), NOW) == "length"


def test_zip_codes():
    zip_code = kind("postcode")
    assert read(zip_code, "oh two one three nine") == "02139"
    assert read(zip_code, "15213-2612") == zip_code.from_keys("152132612", NOW) == "15213-2612"
    assert zip_code.say("02139", NOW) == "zero two one three nine"


@pytest.mark.parametrize(
    "text", ["10:30 am", "make it 2 pm", "12 Oak Road", "020 7946 0123", "Ann Lee", "AB12 yes"]
)
def test_other_words_are_no_whole_code(text):
    assert not kind("spelled").as_answer(text, NOW)


def test_a_spelled_code_keeps_what_looks_like_an_ordinal():
    assert [read(kind("spelled"), text) for text in ("B33 8TH", "G1 1ST")] == ["B338TH", "G11ST"]


@pytest.mark.parametrize("length", [10, None])
@pytest.mark.parametrize(
    "text",
    [
        *("412 555, no, 556 0147", "412 556 0148, sorry, 0147", "413 556 0147, no, 412"),
        *("413, I mean 412 556 0147", "412 556 02, no, 0147", "412 556 0149, no, seven"),
        *("412 556 0147 extension 23", "412-556-0147 x23", "412 556 0147 ext. 2301"),
        *("556 0147, area code 412", "556 0147 and the area code is 412"),
        *("area code 412, 556 0147", "1 412 556 0147", "+1 412 556 0147"),
    ],
)
def test_american_phone_numbers(text, length):
    assert read(kind("phone", length=length), text) == "4125560147"


def test_a_keyed_leading_one_is_no_part_of_the_number():
    phone = kind("phone", length=10)
    assert phone.from_keys("14125550172", NOW) == "4125550172"


@pytest.mark.parametrize(
    "text",
    [
        *("020 7946 0958", "+44 20 7946 0958", "+44 (0)20 7946 0958", "0044 20 7946 0958"),
        *("oh two oh, seven nine four six, oh nine five eight", "7946 0958, dialling code 020"),
    ],
)
def test_british_phone_numbers(text):
    phone = kind("phone", "en-GB")
    assert read(phone, text) == "02079460958"
    assert phone.write("02079460958", NOW) == "020 7946 0958"


def test_a_code_is_corrected_in_part():
    assert read(kind("digits", length=8), "1234 56, no, 5778") == "12345778"


@pytest.mark.parametrize(
    ("text", "email"),
    cases(
        {
            "jo@example.com": "j o at example dot com | Jo@Example.com | jo at example.com | "
            "email me at jo at example dot com | j for juliet, o at e x a m p l e dot c o m | "
            "jo at example dot org, no, dot com | joe at example dot com sorry j o at example.com",
            "jo.smith42@example.co.uk": "my email is Jo.Smith42@example.co.uk thanks | "
            "jo dot smith forty two at example dot co dot u k",
            "dana_w@example.org": "dana underscore w at example dot org and my name is Dana",
            "one@example.com": "one@example.com",
            "me@example.com": "it's me at example dot com",
            "o'brien+x@my-site.org": "o'brien+x@my-site.org",
            None: "jo at example | meet at noon",
        }
    ),
)
def test_email(text, email):
    assert read(kind("email"), text) == email


@pytest.mark.parametrize("name", ["postcode", "phone", "email"])
def test_what_a_british_line_says_is_read_again_as_the_same(name):
    value_type, random = kind(name, "en-GB"), Random(0)
    for _ in range(200):
        phrase, value = value_type.sample(random, NOW)
        ways = (phrase, value_type.write(value, NOW), value_type.say(value, NOW))
        assert [read(value_type, way) for way in ways] == [value] * 3, ways
