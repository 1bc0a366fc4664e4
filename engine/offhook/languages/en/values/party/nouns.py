"""The words for people. The lists are model-written."""

from offhook.languages.grammar import word_set

YOUNG = word_set("child kid baby infant toddler boy girl teen teenager son daughter newborn")
# "The wife" is the speaker's own, and a list may have these bare: "father, mother and me".
KIN = YOUNG | word_set(
    """wife husband hubby missus partner spouse girlfriend boyfriend fiance fiancee mother mom mum
    mam mammy mummy mommy mama ma father dad daddy papa brother sister sibling cousin aunt auntie
    aunty uncle niece nephew grandmother grandma granny gran nan nana nanna grandfather grandpa
    grandad granddad grandchild grandson granddaughter grandkid grandbaby stepson stepdaughter
    stepmother stepmom stepmum stepfather stepdad stepbrother stepsister stepchild stepkid godson
    goddaughter godmother godfather eldest youngest lad lass friend"""
)
# These say nothing of who they are, so a list may go on to say it: "two adults, me and my wife".
ANYONE = word_set("person guest passenger traveler traveller diner")
_OTHERS = word_set(
    """adult grownup senior pensioner retiree citizen student youngster youth junior minor kiddo
    kiddie man woman lady gentleman gent guy gal bloke chap fella dude pal mate buddy bestie other
    relative relation neighbor neighbour roommate roomie lodger visitor companion colleague coworker
    worker boss manager assistant secretary director executive supervisor employee intern trainee
    apprentice associate client customer investor engineer developer designer lawyer accountant
    consultant delegate speaker member volunteer carer caregiver helper aide nurse nanny babysitter
    interpreter driver guide escort chaperone leader teacher tutor instructor professor pupil
    graduate grad undergrad freshman scout cub cadet player coach captain referee trainer athlete
    runner swimmer golfer cyclist hiker rower dancer singer musician actor fan supporter bride groom
    bridesmaid groomsman usher teammate classmate workmate flatmate housemate schoolmate bandmate
    preschooler schoolboy schoolgirl schoolchild vegetarian vegan veteran tourist parent
    grandparent twin"""
)
_IRREGULAR = {"wife": "wives", "person": "people", "freshman": "freshmen"}


def _plural(noun: str) -> str:
    for ending, plural in (("child", "children"), ("man", "men")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + plural
    if noun.endswith("y") and noun[-2] not in "aeou":
        return f"{noun[:-1]}ies"
    return _IRREGULAR.get(noun) or noun + ("es" if noun.endswith(("s", "ch")) else "s")


SINGULAR = KIN | ANYONE | _OTHERS
# Each plural's singular.
PLURAL = {_plural(noun): noun for noun in SINGULAR} | {"persons": "person", "folks": "parent"}
PLURAL |= {"triplets": "triplet", "staff": "employee"}
# Nouns of several words, and the one word that counts the same.
COMPOUNDS = {"other half": "partner", "better half": "partner", "significant other": "partner"}
COMPOUNDS |= {"plus one": "partner", "grown up": "adult", "grown ups": "adults", "au pair": "nanny"}
COMPOUNDS |= {"in laws": "folks", "maid of honor": "bridesmaid", "maid of honour": "bridesmaid"}
COMPOUNDS |= {
    f"{size} {one}{s}": f"kid{s}"
    for size in ("little", "wee", "young")
    for one in ("one", "un")
    for s in ("", "s")
}
# How many these are where no figure says: "my parents", "three parents".
SETS = {"parents": 2, "grandparents": 2, "folks": 2, "twins": 2, "triplets": 3}
GROUPS = word_set("family families group groups party team class crew gang band squad choir")
# Before a noun, these are not a person of their own: "my baby brother".
MODIFIERS = word_set(
    """little small young younger youngest old older oldest elder eldest big best good close other
    more extra teenage elderly work business baby twin lady senior junior grad graduate student
    grown adult great step half grand co ex new next door family team school college wee dear"""
)
# These come with a party, or are asked for by one, and are not of it.
THINGS = word_set(
    """dog puppy cat pet bag suitcase case luggage bike bicycle car chair highchair booster stroller
    pram pushchair buggy wheelchair walker scooter crib cot meal menu portion size table room hour
    order number dinner burger beer starter water platter name birthday anniversary booking
    reservation flight train card phone budget question"""
)
THINGS |= {f"{thing}s" for thing in THINGS}
# None of these is also an everyday word, a month or a well-known place.
NAMES = word_set(
    """aaron abby adam ahmed aisha alan albert alex ali alice alison amanda amir amy ana andrea
    andrew andy angela ann anna anne annie anthony arjun arthur ashley barbara barry becky ben
    bernard beth betty bob bobby brenda brian bruce carl carla carlos carol caroline catherine
    charles charlie chloe chris christine claire colin connor craig dan dana daniel danny darren
    dave david debbie deborah dennis derek diana diane diego donna doris dorothy doug dylan ed eddie
    edna edward eileen elaine elena elizabeth ella ellen ellie emily emma eric erin ethan fatima
    fiona frank fred gary gemma geoff george gloria gordon graham greg hannah harold harry hassan
    heather helen henry holly howard ian irene isabel jack jackie jacob jake james jamie jane janet
    jason jean jeff jen jennifer jenny jeremy jerry jess jessica jill jim jimmy jo joan joanne joe
    john jon jorge jose joseph josh joyce juan judith judy julia julie justin karen kate kathy katie
    kayla keith kelly ken kevin kim kyle larry laura lauren leah lee leo liam lily linda lisa liz
    louise lucy luis luke lynn maggie marcus margaret maria marie mario mark martha martin mary matt
    matthew maureen megan mei melissa mia michael michelle miguel mike mohammed molly nancy natalie
    nathan neil niamh nick nicole nina noah nora norman oliver olivia omar oscar pam pat patricia
    patrick paul paula pedro pete peter phil priya rachel raj ralph ravi ray rebecca richard rick
    rita rob robert roger ron rosa roy ruth ryan sally sam samantha sandra sara sarah scott sean
    sharon sheila shirley simon sofia sophie stan stanley steph stephanie stephen steve steven
    stuart sue susan ted terry theresa thomas tim tina todd tom tommy tony tracy trevor tyler vera
    vicky victor walter wayne wei wendy william zach zoe"""
)
