# How callers name a diary's services and staff. Model-written.

# After a verb, these stand for a thing that was named before: "my roots ... colour them".
pronouns: [it, them]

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
  - [updo, up do, hair up, hair put up, hair pinned up, hair done up]
  - [eyebrow, brow]
  - [eyelash, lash]
  - [manicure, mani]
  - [pedicure, pedi, toes done, toenails done, toes painted, feet done]
  - [vaccination, vaccine, vaccinated, vaccs, vacc, vax, jab, jabs, shots, injection]
  - [check-up, checkup, health check, examination, exam, checked over, looked over]
  - [consultation, consult]
  - [follow-up, recheck, re-check, review]
  - [neutering, neuter]
  - [castration, castrate, snip]
  - [spaying, spay]
  - [microchipping, microchip, chipped, chipping]
  - [dental, teeth cleaned, teeth done, teeth cleaning]
  - [weight, weigh, weigh-in]
  - [nail, claw]
  - [clip, clipping, clipped]
  - [groom, grooming, groomed]
  - [maths, math, mathematics]
  - [MOT, M O T, MOT test]
  - [tyre, tire]
  - [air con, aircon, air conditioning, A/C]
  - [wheel alignment, tracking]
  - [cambelt, cam belt, timing belt]
  - [regas, recharge, re-gas]
  - [diagnostics, diagnostic, diagnosis]
  - [replacement, replaced, change, changed]
  - [full service, major service, big service]
  - [interim service, minor service, small service, basic service]
  - [rear, back]
  - [lesson, class]
  - [30 min, 30 mins, 30 minutes, half hour, half an hour]
  - [60 min, 60 mins, 60 minutes, an hour, the hour, one hour, full hour]
  - [min, mins, minute, minutes]
  - [hr, hrs, hour, hours]

# The first may be asked for as the second, but not the other way round.
kinds:
  [[booster, vaccination], [consultation, checkup], [spay, neutering], [spaying, neutering], [castrate, neutering],
   [castration, neutering], [neutering, castration], [neutering, spaying], [neuter, castration], [neuter, spaying]]

# Whom a service is for. None names a service, but each rules out those that are for another.
subjects:
  - [dog, dogs, dog's, canine, puppy, puppies, puppy's, pup, labrador, lab, spaniel, terrier, collie, poodle, cockapoo,
     retriever, pug, whippet, greyhound, dachshund, beagle, westie, yorkie, staffie, husky, husky's, lab's, bulldog, frenchie,
     chihuahua, schnauzer, lurcher, labradoodle, cavapoo]
  - [cat, cats, cat's, feline, kitten, kittens, kitten's, tabby]
  - [rabbit, rabbits, rabbit's, bunny]

# Of those, the words that say what a service is about, where a list has one.
young: [[puppy, puppies, puppy's, pup], [kitten, kittens, kitten's]]

# The words by which a list sets a service apart for some callers. The language tells whom a caller means.
audiences:
  child: [child's, children's, kids, kid's, boy's, girl's, junior]
  man: [gents, gent's, gentleman's, gentlemen's, men's, man's]
  woman: [ladies, lady's, women's, woman's]
  small animal: [rabbit, small, furry, exotic, exotics]

# What callers say who need a service and do not name it. Each counts for the services that its key names.
signs:
  haircut: [my hair is too long, my hair needs tidying up, I want to go shorter]
  colour: [I want to go darker, cover my grey hair, I want to go blonde]
  consultation:
    [he is limping, she keeps being sick, he is off his food, she has a sore runny eye, he keeps scratching his ears,
     I have found a lump, he has diarrhoea, she is not herself, I want the vet to look at him,
     can you check them over]
  follow-up: [he needs his stitches checked, we were asked to come back after the operation, I was seen last week and need to come back]
  assessment:
    [I am a new patient, I have never been before, I have hurt my knee, I have injured my shoulder, I have put my back out,
     my neck is very painful, I twisted my ankle, my hip has been playing up, I have sciatica, I need to see a physio,
     I want somebody to take a look at it, to see what level they are at]
  health check: [can you check it over before a long trip]
  inspection: [I am thinking of buying a car and want it looked at]
  weight: [he is too fat, she needs to go on a diet]
  dental: [he has bad breath, her teeth are bad]
  anal glands: [he is scooting on his bottom, she drags her bum on the floor]
  diagnostics:
    [a warning light has come on, the check engine light is on, it is making a strange noise, it keeps cutting out,
     it is losing power, something is rattling or knocking, I don't know what is wrong with the car]
  brake: [the brakes are squeaking, it grinds when I stop]
  battery: [the car won't start, it is slow to turn over in the morning]
  puncture: [I have a flat tyre, there is a nail in my tyre, the tyre keeps going down]
  wheel alignment: [it pulls to one side, the steering is off centre, it pulls to the left]
  air con: [it is blowing warm air, the cold air is not working]
  tyre: [my tyres are worn out]
  exhaust: [it is blowing and very loud underneath, the silencer is hanging off]
  clutch: [it slips and won't go into gear]
  massage: [my back is stiff and aching, I have knots in my shoulders, my legs are tight after training, I need to unwind]
  "women's health": [I have had trouble since having a baby, my bladder leaks]
  acupuncture: [the one with the needles]
  orthotics: [I need insoles, my feet are flat]
  conditioning: [my hair is dry and frizzy, my hair needs moisture, a treatment for damaged hair]
  groom: [a haircut, he needs a haircut, her coat is too long, clip him all over, a wash and a cut, he is scruffy and overgrown]
  bath: [a wash, she needs washing, he is filthy and smelly, she has rolled in something, a shampoo]
  shed: [he is moulting, she is molting badly, he sheds hair all over the house, get the dead undercoat out, loose fur]
  nail clip: [his claws are too long]
  teeth clean: [his breath smells, there is tartar on her teeth]
  hygienist: [I want my teeth cleaned, my gums bleed, a scale and polish]
  whitening: [my teeth are stained and yellow]
  filling: [I have a hole in my tooth, a bit of my tooth has broken off]
  eye test: [my sight is getting blurry, I need new glasses]
  beginner: [I have never done it before, I am starting from scratch, she has never driven before]
  first lesson: [I have never done it before, he has never been behind the wheel]
  service: [an oil change, the oil and filter need changing]
  taster: [I want to try it out first, I have never done it before]
  trial: [I want to try it out first]
  lesson: [I want to learn, I want to learn to drive, I need some more practice]
  refresher: [I passed years ago and have lost my confidence, I am rusty and have not done it for years]
  mock test: [a practice run before my test, I want to know if I am ready for the exam]
  motorway: [I am scared of fast roads and dual carriageways]
  intensive: [I need to pass quickly, a crash course]
  maths: [he is struggling with algebra and fractions, she is behind with her sums]
  english: [he needs help with reading and spelling, she struggles to write essays]
  science: [help with biology, help with chemistry, help with physics]

# Services that callers ask for. A line that has none by the name says so.
known:
  [manicure, pedicure, gel nails, acrylics, nails done, waxing, waxed, threading, eyebrow, eyelash, lashes, brows, facial,
   massage, makeup, make up done, spray tan, piercing, extensions, braids, cornrows, dreadlocks, keratin, straightening, straightened,
   relaxer, shave, perm, botox, grooming, groom, haircut, boarding, kennels stay, x-ray, ultrasound, blood test,
   castrated, spayed, pet passport, bodywork, respray, dent, welding, valet, car wash, windscreen, windshield, towbar, gearbox, suspension,
   remap, tinting, towing, MOT, oil change, cambelt, timing belt, battery,
   headlight, bulb, wipers, tyre, exhaust, clutch, air con]

# Before a person's name, each with its other spellings.
titles: [[dr, doctor], [mr, mister], [mrs], [ms, miss], [prof, professor], [nurse], [coach]]

# These name no service without another word, since callers say them for other reasons.
vague:
  [full, half, quarter, whole, head, blow, dry, up, touch, new, first, next, last, standard, basic, regular, quick, short,
   long, small, medium, large, deep, extra, express, early, late, morning, evening, day, week, weekend, annual, min, mins,
   minute, minutes, hr, hrs, hour, hours, appointment, booking, visit, session, treatment, check, change, changed, replaced,
   replacement, fit, fitted, fitting, clinic, test, call, work, finish, set, hair, back, front, rear, top, follow, home, child, adult, pet,
   car, van, free, price, only, including, over, under, care, phone, name]
