# How callers name a diary's services and staff. Model-written.

# In a service's name, each of a list may stand for the others.
alike:
  - [cut, haircut, hair cut]
  - [gents, gent's, gentleman's, gentlemen's, men's, man's]
  - [ladies, lady's, women's, woman's]
  - [child's, children's, kids, kid's, child, boy's, girl's]
  - [colour, color, colouring, coloring, dye, tint]
  - [highlights, foils]
  - [half head highlights, half head, half head of highlights, half a head of highlights]
  - [full head highlights, full head, full head of highlights]
  - [blow dry, blowdry, blowout, blow out]
  - [fringe trim, bang trim, fringe, bangs, fringe cut]
  - [root touch-up, root retouch, root tint, root colour, root color, roots, regrowth]
  - [eyebrow, brow]
  - [eyelash, lash]
  - [manicure, mani]
  - [pedicure, pedi]
  - [vaccination, vaccine, vaccinated, jab, jabs, shots, injection]
  - [check-up, checkup, health check, examination, exam]
  - [consultation, consult]
  - [neutering, neuter, neutered, castration]
  - [spaying, spay, spayed]
  - [microchipping, microchip, microchipped, chipped]
  - [nail, claw]
  - [clip, clipping, clipped]
  - [groom, grooming, groomed]
  - [MOT, M O T, MOT test]
  - [tyre, tire]
  - [air con, aircon, air conditioning, A/C]
  - [wheel alignment, tracking]
  - [replacement, replaced, change, changed]
  - [lesson, class]
  - [min, mins, minute, minutes]
  - [hr, hrs, hour, hours]

# The first may be asked for as the second, but not the other way round.
kinds: {booster: vaccination}

# Whom a service is for. None names a service, but each rules out those that are for another.
subjects:
  - [dog, dogs, dog's, canine, puppy, puppies, puppy's, pup]
  - [cat, cats, cat's, feline, kitten, kittens, kitten's]
  - [rabbit, rabbits, rabbit's, bunny]

# Before a person's name, each with its other spellings.
titles: [[dr, doctor], [mr, mister], [mrs], [ms, miss], [prof, professor], [nurse], [coach]]

# These name no service without another word, since callers say them for other reasons.
vague:
  [full, half, quarter, whole, head, blow, dry, up, touch, new, first, next, last, standard, basic, regular, quick, short,
   long, small, medium, large, deep, extra, express, early, late, morning, evening, day, week, weekend, annual, min, mins,
   minute, minutes, hr, hrs, hour, hours, appointment, booking, visit, session, treatment, check, change, changed, replaced,
   replacement, test, call, work, finish, set, hair, back, front, rear, top, follow, home, child, adult, pet,
   car, van, free, price, only, including, over, under, care, phone, name]
