"""An author's text, as the voice is given it and as the real one sounds it out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from piper.phonemize_espeak import EspeakPhonemizer

from offhook.generation.speaking import Speaking
from offhook.languages.en.aloud import reader_aloud

AMERICAN, BRITISH = (Speaking(reader_aloud(british), {}).spoken for british in (False, True))


def cases(text):
    return [tuple(line.strip().split(" => ")) for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("written", "said"),
    cases("""
    $12.50 => twelve dollars fifty
    It's $1, or $0.75. => It's one dollar, or seventy five cents.
    $12.05 or $1,200.00 => twelve dollars and five cents or one thousand two hundred dollars
    a $5 fee => a five dollar fee
    $10-15, $4.50-$6 => ten to fifteen dollars, four dollars fifty to six dollars
    $1.5 million, $5k => one point five million dollars, five thousand dollars
    $40/hr, $25pp => forty dollars per hour, twenty five dollars per person
    12,50 € or EUR 3 => twelve euros fifty or three euros
    9:00-17:00 => nine to five
    08:30 - 17:30 => eight thirty to five thirty
    11:00-23:00 => eleven AM to eleven PM
    18:00-02:00, 12:00-24:00 => six PM to two AM, noon to midnight
    9am-5:30pm => nine AM to five thirty PM
    between 2-4 p.m. We close then. => between two and four PM. We close then.
    at 17:05 or 9:00 => at five oh five PM or nine o'clock
    5pm-midnight => five PM to midnight
    Mon-Fri 9-17, Sat & Sun 10-2 => Monday to Friday nine to five, Saturday and Sunday ten to two
    Tue, Thu => Tuesday, Thursday
    Closed Sun. => Closed Sunday.
    Monday-Friday => Monday to Friday
    03/04/2027 => March fourth, twenty twenty seven
    2027-12-25 => December twenty fifth, twenty twenty seven
    closed 12/25 => closed December twenty fifth
    Dec. 24-26 => December twenty fourth to twenty sixth
    Dec 24 - Jan 2 => December twenty fourth to January second
    Apr-Oct, since 1984 => April to October, since nineteen eighty four
    412-555-0147 => four one two, five five five, zero one four seven
    (412) 555-0147 x23 => four one two, five five five, zero one four seven, extension two three
    4125550147. => four one two, five five five, zero one four seven.
    1-800-555-0147 => one, eight hundred, five five five, zero one four seven
    555-0147 => five five five, zero one four seven
    call 911 => call nine one one
    90210 => nine zero two one zero
    Erie, PA 16501-1234 => Erie, Pennsylvania, one six five zero one, one two three four
    500-1000 guests => five hundred to one thousand guests
    10-15% off, 21st => ten to fifteen percent off, twenty first
    10-15 mins, a 12oz cup => ten to fifteen minutes, a twelve ounce cup
    1 1/2 miles, 24/7, 4.5/5 => one and a half miles, twenty four seven, four point five out of five
    jo.lee@example.com. => jo dot lee at example dot com.
    https://www.example.org/my-menu/ => W W W dot example dot org slash my dash menu
    Marks Dr. => Marks Drive.
    12 Marks Dr. We open soon. => 12 Marks Drive. We open soon.
    See Dr. Lee on St. John St. today => See Doctor Lee on Saint John Street today
    Contact Dr. Lee or Dr. Long => Contact Doctor Lee or Doctor Long
    Port St. Lucie, 16th St. Mission => Port Saint Lucie, sixteenth Street Mission
    1200 N. Oak Ave., Ste. 4 => twelve hundred North Oak Avenue, suite 4
    Mr. Lee, e.g. w/ rice => Mister Lee, for example with rice
    Dublin/Pleasanton, cash/card => Dublin, Pleasanton, cash or card
    """),
)
def test_american(written, said):
    assert AMERICAN(written) == said


@pytest.mark.parametrize(
    ("written", "said"),
    cases("""
    £3.50, £1 or 50p => three pounds fifty, one pound or fifty pence
    03/04/2027 => the third of April, twenty twenty seven
    on the 3rd March, or March 4 => on the third of March, or the fourth of March
    24-26 Dec => the twenty fourth to the twenty sixth of December
    Open 9.00-17.30, or 7.30pm => Open nine to five thirty, or seven thirty PM
    020 7946 0958 => oh two oh, seven nine four six, oh nine five eight
    02079460958 => oh two oh, seven nine four six, oh nine five eight
    +44 (0)20 7946 0958 => plus four four, two oh, seven nine four six, oh nine five eight
    07700 900123 => oh seven seven oh oh, nine oh oh, one two three
    B33 8TH, G1 1ST => B thirty three, eight T H, G one, one S T
    example.co.uk => example dot co dot U K
    Bury St Edmunds, High St => Bury Saint Edmunds, High Street
    """),
)
def test_british(written, said):
    assert BRITISH(written) == said


@pytest.mark.parametrize(
    "text",
    [
        "We sat in the sun at Sun Valley.", "Mon Ami", "sizes 8 10 12 14", "10000 points",
        "Ask Max for an apt reply.", "Bring a Passport, ID or card.", "a well-known drive-in",
        "You may 2 times", "Ave Maria", "Rated 4.5 by 1,200 diners.", 'Say "table 12" to us.',
        "B, E, L, L", "Flat 2L", "It is done.So is this.",
    ],
)  # fmt: skip
def test_what_only_looks_short_is_left_alone(text):
    assert AMERICAN(text) == text


@pytest.mark.parametrize(
    ("pronounce", "written", "said"),
    [
        ({"Dr.": "Doc"}, "Marks Dr. at $5", "Marks Doc at five dollars"),
        ({"9:00-17:00": "office hours"}, "9:00-17:00", "office hours"),
        ({"Nguyen": "Win"}, "Dr. Nguyen, nguyen@example.com", "Doctor Win, Win at example dot com"),
        ({"Seven Up": "7-11"}, "Seven Up", "7-11"),
    ],
)
def test_pronounce_wins(pronounce, written, said):
    assert Speaking(reader_aloud(british=False), pronounce).spoken(written) == said


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"0123459$£:-/., %@+()٣²", "am", "St", "May ", "Mon"]), max_size=24)
)
def test_any_text_can_be_said_and_keeps_its_last_words(pieces):
    for spoken in (AMERICAN, BRITISH):
        assert spoken(f"{''.join(pieces)}; thank you").endswith("; thank you")


@pytest.mark.parametrize(
    ("voice", "written", "sounds"),
    [
        ("en-us", "$12.50", "twɛlv dɑlɚz fɪfti"),  # noqa: RUF001
        ("en-us", "9:00-17:00", "naɪn tə faɪv"),  # noqa: RUF001
        ("en-us", "Marks Dr.", "mɑɹks dɹaɪv"),  # noqa: RUF001
        ("en", "SW1A 1AA", "ɛs dʌbəlju wɒn eɪ wɒn eɪ eɪ"),  # noqa: RUF001
    ],
)
def test_the_real_voice_sounds_it_out(voice, written, sounds):
    spoken = (AMERICAN if voice == "en-us" else BRITISH)(written)
    phonemes = (p for sentence in EspeakPhonemizer().phonemize(voice, spoken) for p in sentence)
    assert "".join(p for p in phonemes if p not in "ˈˌːʲ,.") == sounds
