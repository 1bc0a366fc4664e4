"""The words of a yes, and those that cast doubt on one. The lists are model-written."""

import re

from offhook.languages.grammar import word_set
from offhook.languages.language import Assent
from offhook.languages.value_type import Words

# With one of these, a sentence is never taken for a yes.
_REFUSING = word_set(
    """no nope nah naw negative incorrect not never dont doesnt didnt isnt wasnt wont cant
    cannot wouldnt wrong but if unless except although though however instead maybe perhaps
    possibly probably wait hold stop bar barring save"""
)
# These may be part of a yes, such as "yes, cancel it", but only if every hearing has them.
_WARY = word_set(
    """neither none nothing nowhere false mistake mistaken misheard
    misunderstood arent shouldnt couldnt havent aint rather sorry actually oops
    cancel change switch swap move add remove forget scrap scratch undo back again restart
    reset different another other only almost nearly might depends unsure dunno suppose
    hang second sec moment minute later before check what pardon repeat half partly mostly
    already"""
)
_YESES = word_set("yes yeah yep yup yah yea ya aye")
# All that a plain yes is made of. "Yet" is how a clipped one is often written.
_ASSENTING = _YESES | word_set(
    """yet okay alright right correct fine good great perfect
    lovely nice wonderful excellent brilliant awesome cool exactly precisely affirmative
    sure certainly absolutely definitely totally indeed course agree agreed accept spot bet
    confirm confirmed book reserve order place make complete proceed go ahead lock put take
    booking reservation appointment details sounds looks seems works work suits got want wanted
    need like asked said means thing through quite just everything everythings
    please thanks thank cheers much very sir maam um uh oh ah well so mhm mm hm huh
    i ill id im we you youve me us my it its that thats thatd thatll this the one a all
    is am be do can will would should have lets and for of to on in by with then now"""
)
_ADDING = word_set(
    """also too plus extra more less fewer add without think ask let need needed want should meant
    mean differently spelled spelt apart provided providing assuming long until once when
    give pay hope enough online elsewhere myself"""
)
# Thanks, compliments and good wishes.
_PLEASANT = word_set(
    """thanks thank thankyou ta cheers million bunch lots appreciate appreciated obliged grateful
    kind kindly helpful help patient star angel gem legend lifesaver saver treasure diamond best
    marvel brill bless god luck wish forward looking excited delighted pleased happy glad thrilled
    chuffed relief pleasure amazing fantastic smashing splendid super superb terrific marvellous
    marvelous fabulous fab grand ideal beautiful magic champion ace sweet gorgeous perfectly
    bye goodbye cheerio care soon sorted done set bang ticket treat nicely ever"""
)
_POLITE = word_set(
    """youre been were are was see there really lot for such too going day job has as get gonna ones
    dear dearie love luv darling pet hon honey sweetheart mate pal buddy man dude boss guys
    miss madam young bud bro hun you
    apologies"""
)
# These alone may only show that the caller is listening.
_LISTENING = word_set(
    "mhm mm hm hmm uh huh um oh ah okay alright right so well i see thanks thank you"
)
_CANCELLING = word_set("cancel scrap sorry remove another again later")
_APPROVING = (
    r"(?:right|correct|perfect|fine|good|great|grand|lovely|spot on|bang on|brilliant|smashing"
    r"|exact|wonderful|excellent|ideal|marvellous|marvelous|splendid|super|fab|fantastic|awesome)"
)
_VERY = r"(?:(?:all|just|exactly|absolutely|quite|perfectly|totally|really|very) )*"
# These approve of what was read out, where a bare yes may only show that it was heard.
_YES = f"(?:{'|'.join(sorted(_YESES))})"
_APPROVAL = re.compile(
    rf"(?:(?:{_YES}|oh|okay|well) ){{0,2}}"
    rf"(?:(?:thats|that is|(?:that )?sounds) {_VERY}"
    rf"(?:{_APPROVING}|in order|better|confirmed|it|me|us|the (?:one|list|lot)|every\w+)"
    rf"|{_YES} {_VERY}{_APPROVING}|there (?:we|you) go|you betcha|perfect|please do"
    r"|(?:spot|bang) on|you(?:ve)? (?:got|have) it(?: right| exactly)?"
    r"|(?:(?:(?:go|crack) (?:ahead|on)(?: and)?|just|please|you can) )?"
    r"(?:(?:book|cancel|change|reserve|confirm) (?:it|them)|(?:put|send) it through)"
    rf"|(?:both|all)(?: of (?:those|them|that))? (?:are|is) {_APPROVING}"
    r"|(?:so )?go (?:right )?ahead|(?:that |it )?matches(?: \w+){0,3}"
    r"|see you (?:then|there|soon|in \w+(?: \w+)?))(?: please| thanks| thank you| then| now)?"
)
_MURMUR = rf"(?:{_YES}|oh|um|uh|er|hm|well|okay|alright|all right|sure|fine|then|please)"
_SUPPOSING = r"(?:i )?(?:guess|suppose|spose|reckon|think|expect|dare say)"
_WILL_DO = r"(?:so|(?:thatll|that will|itll|it will|that would|thatd) (?:have to )?"
_WILL_DO += r"(?:do|work|be (?:all right|alright|fine|okay)))"
_TAG = r"(?:(?:wont|isnt|doesnt|wouldnt|hasnt) it|innit|eh)"
_GRUDGING = re.compile(
    rf"(?:{_MURMUR} ){{0,3}}(?:{_SUPPOSING} {_WILL_DO}|i (?:guess|suppose)|(?:might|may) as well"
    r"|(?:i|we) (?:can|could) (?:manage|swing|do|make|live with|work with) (?:that|it)"
    r"|(?:put|pencil|sign) (?:me|us|him|her) (?:down|in|up)(?: for (?:that|it))?"
    rf"|(?:thatll|itll) have to do|go on then|if (?:thats (?:all|the best) (?:there is|you have"
    rf"|youve got)|i must|i have to))(?: {_MURMUR}| {_SUPPOSING}| {_TAG}){{0,3}}"
)
_INVITING_A_NO = re.compile(
    r"^(?:and )?(?:(?:is|was) there|any(?:one|body)?|(?:do|did|would) you|have you)\b.*"
    r"\b(?:particular|prefer(?:ence|ences|red)|in mind|usual|favou?rite|specific)\b"
    r"|^(?:and )?(?:is|was) there .*\byou(?:d| would)? (?:like|prefer|want)\b"
    r"|(?P<anyone>\b(?:will|would|is) any\w*(?: \w+)? (?:do|okay|fine|all right)$)"
)
_NONE = (
    r"(?:no(?: one)?|nope|nah|naw|none|nobody|not (?:really|particularly|especially|at all)"
    r"|i (?:dont|do not) think so"
    r"|(?:i dont|i do not|i havent|there isnt|theres not)(?= no| really|$))"
)
_DECLINING = re.compile(
    rf"(?:(?:oh|um|uh|er|hm|well) )*{_NONE}"
    rf"(?: (?:{_NONE}|really|thanks|thank you|in particular|special"
    r"|(?:thats|its|im) (?:fine|okay)))*\b"
)
_FIGURES_OF_SPEECH = re.compile(
    r"(?:(?<=yeah )no|no(?= yeah))(?= (?:yeah )?thats (?:right|correct|perfect))"
    r"|\bsorry (?:about|for) (?:all )?(?:the|that)(?: \w+)?$"
    r"|(?<= )(?:as )?(?:quick|fast) as you (?:like|can)$|^ten four(?= thats | good | all )"
    r"|\bsorry(?= (?:about|to|for)\b)|\b(?:im )?afraid so\b"
    r"|(?:(?<=thanks )|(?<=thank you )|(?<=so much )|(?<=very much ))for (?:all )?"
    r"(?:(?:sort|help|do|fix|fit|squeez|arrang|organi[sz]|book|handl|tak|gett|bear)ing|being|your)"
    r"(?: (?!but|though|not|no|if|anyway)\w+){0,3}$"
    # Courtesy and regret, which only have the form of a condition or an objection.
    r"|\bif you(?: (?:would|could|please|will|dont mind|wouldnt mind)|(?:d| would) be so \w+)"
    r"(?=$| please| thank| dear| love)|\bbefore (?:i|we|s?he) changes? (?:my|our|his|her) minds?"
    r"|\b(?:(?:i|we) hate to(?: do it)?|its a (?:shame|pity)|im (?:sorry|sad|gutted)) but\b"
)
_REASSURANCES = re.compile(
    r"\b(?:why not|no (?:problems?|worries|doubt|mistakes?|complaints|changes)|not a problem"
    r"|cant (?:wait|fault)|what (?=i|id\b))"
)
# Objections that are made of the words of a yes.
_DISGUISED = re.compile(
    r"\buh uh\b|\bfor now\b|\byou tell me\b|\b(?:is|its|thats) (?:a lot|too much)\b(?! better)"
    r"|\bthank(?:s| you) (?:anyway|all the same)\b|^yeah right$|\bthat (?:much|part|bit) is\b"
    r"|^(?:is (?:that|it|this)|(?:why )?(?:do|can|should|would) i)\b"
)
_BOOKED = word_set(
    """one ones flight train service trip journey slot appointment session table booking
    reservation order option fare"""
)
# "That's the ticket" is an idiom, and "the price is a shock" is no name for anything.
_NAMING = re.compile(r"(?<!thats )(?<!is )(?<!youre )\b(?:the|that)$")


def _telling(said: Words) -> Words:
    return tuple(
        _DISGUISED.sub(
            "unsure", _REASSURANCES.sub(" ", _FIGURES_OF_SPEECH.sub(" ", " ".join(said)))
        ).split()
    )


ASSENT = Assent(
    _YESES,
    ("no", "nope", "nah"),
    word_set("now know"),
    word_set("not but"),
    word_set("wrong incorrect misspelled misspelt"),
    _ASSENTING,
    _REFUSING,
    _WARY,
    _ADDING,
    _PLEASANT,
    _POLITE,
    _CANCELLING,
    _LISTENING,
    _APPROVAL,
    re.compile(f"(?!right){_VERY}{_APPROVING}"),
    _GRUDGING,
    _INVITING_A_NO,
    _DECLINING,
    re.compile(rf"(?:{_MURMUR} )*(?:the|that)(?: \w+){{1,3}} (?:one|place)(?: {_MURMUR})*"),
    _BOOKED,
    _NAMING,
    _telling,
)
