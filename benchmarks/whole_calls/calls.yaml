# Model-written callers. Their writer read only the user docs and the lines' tables, and did not play the calls.

# Flights

- line: flights
  says: Hello dear, my sister's having her hip done out in Phoenix and I said I'd go and look after her
  answers:
    origin: Well I live in Parma, so it would be Cleveland
    date: She goes in on the seventeenth, so I'd better travel on the sixteenth
    time: Whatever costs the least, I'm on a pension
    passengers: Oh, it's only me
    name: Wilhelmina Krajewski
  asides: {time: "Do they charge for a suitcase these days?"}
  picks: Whichever of those is cheapest, dear
  takes: Well, that'll have to do, won't it
  agrees: Yes, you've got it all
  plain: {task: I want to book a flight, origin: from Cleveland, destination: to Phoenix, date: March 16th,
    time: "6:45 pm", passengers: one passenger, name: Wilhelmina Krajewski}
  wants: {origin: Cleveland, destination: Phoenix, date: 2027-03-16, time: "18:45", passengers: "1", return_date: none}

- line: flights
  says: Charlotte to Chicago Tuesday, first flight out, home Thursday night. One seat.
  answers:
    return_time: Nothing before six, I'm with a client all day
    name: Prakash Venkataraman
  picks: First one
  takes: Fine
  agrees: Correct. Book it.
  plain: {task: I want to book a flight, origin: from Charlotte, destination: to Chicago, date: March 9th,
    time: "7:45 am", return_date: returning March 11th, return_time: "returning at 7:45 pm",
    passengers: one passenger, name: Prakash Venkataraman}
  wants: {origin: Charlotte, destination: Chicago, date: 2027-03-09, time: "07:45", return_date: 2027-03-11,
    return_time: "19:45", passengers: "1"}

- line: flights
  says: Hi! So we finally caved and we're taking the kids to Disney, so I need round trip tickets to Orlando out of Baltimore
  answers:
    date: Their break starts the twenty-seventh of March so let's go that day
    time: Late morning would be ideal, I can't get them up at dawn
    return_date: We're staying six nights
    return_time: The last one of the day, so we get a bit more pool time
    passengers: My husband and me and our three girls
    name: Tamsin Adeyemi
  picks: Let's do the later one
  takes: Oh that's perfect
  agrees: Yep, that's us!
  plain: {task: I want to book a flight, origin: from Baltimore, destination: to Orlando, date: March 27th,
    time: "11:30 am", return_date: returning April 2nd, return_time: returning at 7 pm,
    passengers: five passengers, name: Tamsin Adeyemi}
  wants: {origin: Baltimore, destination: Orlando, date: 2027-03-27, time: "11:30", return_date: 2027-04-02,
    return_time: "19:00", passengers: "5"}

- line: flights
  says: I've got a rehearsal dinner in Dallas a week from Friday and I need to be on the ground by three that afternoon
  answers:
    origin: I'm up in Seattle
    time: Whichever gets me in before three
    passengers: Me and my girlfriend
    name: Cormac Delahunt
  picks: The earliest, to be safe
  takes: Oof, early. Okay, let's do it
  agrees: That's the one, yeah
  plain: {task: I want to book a flight, origin: from Seattle, destination: to Dallas, date: March 12th,
    time: "7:45 am", passengers: two passengers, name: Cormac Delahunt}
  wants: {origin: Seattle, destination: Dallas, date: 2027-03-12, time: "07:45", passengers: "2", return_date: none}

- line: flights
  says: Yes ma'am, I'm fixing to go see my grandbaby in Nashville and I need y'all to get me there from Houston
  answers:
    date: The eighth of April
    time: Sometime after dinner, and by that I mean around two or three in the afternoon
    passengers: Just the one, Earl's staying home with the dogs
    name: Loretta Thibodeaux
  picks: I'll take that first one you said
  takes: That suits me just fine
  changes: ["Oh shoot, I've got choir on the eighth. Better make it the ninth"]
  agrees: Yes ma'am, that's right
  plain: {task: I want to book a flight, origin: from Houston, destination: to Nashville, date: April 9th,
    time: "2:30 pm", passengers: one passenger, name: Loretta Thibodeaux}
  wants: {origin: Houston, destination: Nashville, date: 2027-04-09, time: "14:30", passengers: "1", return_date: none}

- line: flights
  says: yo, bachelor party, we're trying to get from Detroit to Vegas on Friday the nineteenth, after work
  answers:
    time: like none of us can get to the airport till six
    passengers: five guys plus the groom
    name: Dashiell Nowak
  picks: the latest one
  takes: bet, put us on that
  changes: ["oh hang on, Tyler just texted, he's in too, so seven"]
  agrees: yup, lock it in
  plain: {task: I want to book a flight, origin: from Detroit, destination: to Las Vegas, date: March 19th,
    time: 8 pm, passengers: seven passengers, name: Dashiell Nowak}
  wants: {origin: Detroit, destination: Las Vegas, date: 2027-03-19, time: "20:00", passengers: "7", return_date: none}

- line: flights
  says: Good morning. I am needing one ticket for Atlanta, I start new job there. Only going, not coming back
  answers:
    origin: Now I am in Minneapolis
    date: Next week is good, any day, only not Monday
    time: Not important the hour, but I cannot pay more than one hundred sixty dollars
    passengers: One person
    name: Abdirahman Warsame
  picks: The less expensive one please
  takes: Okay, it is good for me
  agrees: Yes, everything is correct, thank you
  plain: {task: I want to book a flight, origin: from Minneapolis, destination: to Atlanta, date: March 9th,
    time: "2:15 pm", passengers: one passenger, name: Abdirahman Warsame}
  wants: {origin: Minneapolis, destination: Atlanta, date: 2027-03-09..2027-03-14, time: ["11:15", "14:15"],
    passengers: "1", return_date: none}

- line: flights
  says: Hi, um, what have you got going to San Francisco this Sunday? From Boston. Sorry, no, Austin, I only just moved
  answers:
    time: Not the crack of dawn one, but I want to take off before noon
    passengers: I'm travelling on my own
    name: Xiomara Quintanilla
  asides: {time: "How long is that flight, anyway?"}
  picks: The later of those
  takes: Sure, that works
  agrees: Mm-hm, all good
  plain: {task: I want to book a flight, origin: from Austin, destination: to San Francisco, date: March 7th,
    time: "10:45 am", passengers: one passenger, name: Xiomara Quintanilla}
  wants: {origin: Austin, destination: San Francisco, date: 2027-03-07, time: "10:45", passengers: "1", return_date: none}

- line: flights
  bookings: [{task: book, reference: "58204731", slots: {origin: Philadelphia, destination: Denver, date: 2027-03-15,
    time: "11:30", passengers: "1", flight: "3890", price: "219", total: "219"}}]
  action: changed
  says: I'm booked to Denver on the fifteenth but they've gone and moved the conference, so I need to shift it
  answers:
    reference: Let me find the email. Five eight two zero, four seven three one
    change: Two days later, same flight otherwise
    date: Wednesday the seventeenth
    time: Keep the eleven thirty
  picks: The first of those
  takes: Yes, that one
  agrees: Great, go ahead and switch it
  plain: {task: change my flight, reference: "58204731", date: March 17th, time: "11:30 am"}
  wants: {origin: Philadelphia, destination: Denver, date: 2027-03-17, time: "11:30", passengers: "1"}

- line: flights
  bookings: [{task: book, reference: "71940026", slots: {origin: Pittsburgh, destination: Miami, date: 2027-03-20,
    time: "07:30", passengers: "2", flight: "4169", price: "189", total: "378"}}]
  action: cancelled
  says: Well, the cruise line's pulled our sailing, so there's no point us flying down to Miami now. Take us off it, would you
  answers: {reference: "seventy-one, ninety-four, double zero, twenty-six"}
  asides: {reference: "Am I going to get my money back?"}
  agrees: Yes, scrap the whole thing
  plain: {task: cancel my flight, reference: "71940026"}

# Trains

- line: trains
  says: I'm standing on the platform at Fairview, get me on whatever's next to Springfield
  answers:
    date: Today, now
    time: The next one
    tickets: One
  picks: The soonest
  takes: Yeah, book me on that
  agrees: Yes, yes
  plain: {task: I want to reserve a ticket, origin: from Fairview, destination: to Springfield, date: today,
    time: "10:32 am", tickets: one ticket}
  wants: {origin: Fairview, destination: Springfield, date: 2027-03-03, time: "10:32", tickets: "1", return_date: none}

- line: trains
  says: Hello, I've been called for jury duty in Kingston on Monday and I have to be there by half past eight, so I'd better book a seat
  answers:
    origin: Lakewood's my nearest
    time: Whatever gets in just ahead of eight thirty
    tickets: Just for myself
  asides: {tickets: "And what's the fare on that?"}
  picks: The later one, so long as it's in on time
  takes: Yes, that gives me time to walk over
  agrees: That's quite right
  plain: {task: I want to reserve a ticket, origin: from Lakewood, destination: to Kingston, date: March 8th,
    time: "7:27 am", tickets: one ticket}
  wants: {origin: Lakewood, destination: Kingston, date: 2027-03-08, time: ["06:27", "07:27"], tickets: "1", return_date: none}

- line: trains
  says: I'm taking my two grandsons to the aquarium at Riverside on Saturday, so that's there and back for the three of us
  answers:
    origin: We'd get on at Ashford
    time: Nine-ish in the morning
    return_date: Oh, the same day
    return_time: They'll be worn out by four, so whatever's nearest to that
  picks: The first one you mentioned
  takes: Lovely, we'll have that
  agrees: Spot on, thank you
  plain: {task: I want to reserve tickets, origin: from Ashford, destination: to Riverside, date: March 6th,
    time: "9:09 am", return_date: returning March 6th, return_time: "returning at 3:51 pm", tickets: three tickets}
  wants: {origin: Ashford, destination: Riverside, date: 2027-03-06, time: "09:09", return_date: 2027-03-06,
    return_time: "15:51", tickets: "3"}

- line: trains
  says: hey so we're at a gig in Springfield Friday night and we need tickets for the very last train home to Greenwood
  answers:
    time: as late as they run
    tickets: me and three mates
  picks: the latest one
  takes: sweet, we'll take it
  agrees: yeah that's it, cheers
  plain: {task: I want to reserve tickets, origin: from Springfield, destination: to Greenwood, date: March 5th,
    time: "11:45 pm", tickets: four tickets}
  wants: {origin: Springfield, destination: Greenwood, date: 2027-03-05, time: "23:45", tickets: "4", return_date: none}

- line: trains
  says: Two singles, Newport to Lakewood, tomorrow, the two o'clock
  answers: {time: Two in the afternoon}
  picks: The first
  takes: Yep
  changes: ["Hmm, we'll never make that. Put us on the one after"]
  agrees: That's better, yes
  plain: {task: I want to reserve tickets, origin: from Newport, destination: to Lakewood, date: tomorrow,
    time: 3 pm, tickets: two tickets}
  wants: {origin: Newport, destination: Lakewood, date: 2027-03-04, time: "15:00", tickets: "2", return_date: none}

- line: trains
  says: My car's going into the shop next Wednesday, the tenth, so I'll need a train ticket home from work for once
  answers:
    origin: The office is in Greenwood
    destination: Home is Ashford
    time: I clock off at five, and I'd like to be on my way by seven
    tickets: Only me
  asides: {time: "Can I bring my bike on board?"}
  picks: The earlier one
  takes: I can make that
  agrees: Sounds right to me
  plain: {task: I want to reserve a ticket, origin: from Greenwood, destination: to Ashford, date: March 10th,
    time: "5:40 pm", tickets: one ticket}
  wants: {origin: Greenwood, destination: Ashford, date: 2027-03-10, time: ["17:40", "18:40"], tickets: "1", return_date: none}

- line: trains
  says: Hi, I'm going home to my parents' for the weekend. Can I book Kingston to Springfield on Friday the twelfth, and back on the Sunday?
  answers:
    time: My last class ends at three, so the first one after four
    return_date: Sunday the fourteenth
    return_time: Early evening, somewhere between six and seven
    tickets: It's just me and a lot of laundry
  picks: The first one's good
  takes: Okay, cool
  agrees: Yeah, perfect
  plain: {task: I want to reserve a ticket, origin: from Kingston, destination: to Springfield, date: March 12th,
    time: "4:21 pm", return_date: returning March 14th, return_time: "returning at 6:15 pm", tickets: one ticket}
  wants: {origin: Kingston, destination: Springfield, date: 2027-03-12, time: "16:21", return_date: 2027-03-14,
    return_time: "18:15", tickets: "1"}

- line: trains
  says: Good morning, I organise a little walking group and we'd like to reserve seats up to Lakewood a week on Sunday
  answers:
    origin: We all meet at Riverside
    date: Sunday the fourteenth
    time: The first train of the morning, we're early birds
    tickets: Two couples and myself
  picks: The earliest, please
  takes: Splendid
  changes: ["Ah, I tell a lie, we're meeting at Fairview this time, not Riverside. Still the first train"]
  agrees: That's it exactly
  plain: {task: I want to reserve tickets, origin: from Fairview, destination: to Lakewood, date: March 14th,
    time: "8:02 am", tickets: five tickets}
  wants: {origin: Fairview, destination: Lakewood, date: 2027-03-14, time: "08:02", tickets: "5", return_date: none}

- line: trains
  bookings: [{task: reserve, reference: "62518840", slots: {origin: Newport, destination: Riverside, date: 2027-03-09,
    time: "11:00", tickets: "2", price: "8", total: "16"}}]
  action: changed
  says: I've already got two seats for Tuesday, and now my mother-in-law has decided she's coming along as well
  answers:
    reference: It says six two five one, eight eight four oh
    change: I need three seats instead of two
    tickets: Three altogether
  picks: The first one
  takes: Yes please
  agrees: Yes, heaven help me, that's right
  plain: {task: change my booking, reference: "62518840", tickets: three tickets}
  wants: {origin: Newport, destination: Riverside, date: 2027-03-09, time: "11:00", tickets: "3"}

- line: trains
  bookings: [{task: reserve, reference: "20473395", slots: {origin: Lakewood, destination: Fairview, date: 2027-03-05,
    time: "13:27", tickets: "1", price: "8", total: "8"}}]
  action: cancelled
  says: My neighbor's offered to drive me on Friday, so you can give my seat to somebody else. The booking's two oh four seven three three nine five
  answers: {reference: "two oh four seven, three three nine five"}
  agrees: Please do, yes
  plain: {task: cancel my ticket, reference: "20473395"}

# Cafe

- line: cafe
  says: Americano. Biggest you've got.
  answers: {size: Large, service: Takeout, name: Gus}
  done: Nope
  agrees: Yup
  plain: {task: I want to order, order: a large americano, size: large, service: to go, name: Gus}
  wants: {service: to go}
  items: [{product: americano, size: large}]

- line: cafe
  says: Hiya, I'm doing the coffee run for the office, so bear with me. Two medium cappuccinos to start with
  more: ["Then Priya wants a small chai with oat milk", "And throw in three of the chocolate chip cookies, it's been that kind of week"]
  done: That's everybody, I think
  answers: {service: I'm carrying it all back to the office, name: Put it under Saoirse}
  agrees: Yes, you got it all
  plain: {task: I want to order, order: "two medium cappuccinos, a small chai latte with oat milk and three chocolate chip cookies",
    service: to go, name: Saoirse}
  wants: {service: to go}
  items: [{product: cappuccino, size: medium, count: "2"}, {product: chai latte, size: small, milk: oat milk},
    {product: chocolate chip cookie, count: "3"}]

- line: cafe
  says: Good morning, I'm meeting a friend at yours shortly, and I'd like a mint tea for me and a flat white for her
  answers: {size: "Oh, only a little one", service: We'll be sitting down, name: Mrs. Featherstone}
  asides: {service: "What time do you close today?"}
  more: ["Perhaps a slice of the banana bread, and we'll share it"]
  done: No, that will be plenty, thank you
  agrees: That's just right
  plain: {task: I want to order, order: "a small mint tea, a flat white and a slice of banana bread", size: small,
    service: for here, name: Featherstone}
  wants: {service: for here}
  items: [{product: mint tea, size: small}, {product: flat white}, {product: slice of banana bread}]

- line: cafe
  says: hiii can I do like a medium iced matcha, with almond milk
  answers: {service: I'm just grabbing it on my way to class, name: Kaylynn}
  done: no that's literally it
  changes: ["wait actually can that be a large, I barely slept"]
  agrees: yes, amazing, thank you
  plain: {task: I want to order, order: a large iced matcha latte with almond milk, service: to go, name: Kaylynn}
  wants: {service: to go}
  items: [{product: matcha latte, size: large, temperature: iced, milk: almond milk}]

- line: cafe
  says: Could I get a cinnamon bun and a medium drip coffee, please
  more: ["Aw, no buns? Give me an almond croissant then"]
  done: That'll do it
  answers: {service: "I'll eat it there, I've got some time to kill", name: Thaddeus}
  agrees: You got it
  plain: {task: I want to order, order: a medium drip coffee and an almond croissant, service: for here, name: Thaddeus}
  wants: {service: for here}
  items: [{product: drip coffee, size: medium}, {product: almond croissant}]

- line: cafe
  says: I've got two freezing kids in the car, so a small hot chocolate for each of them, and I'll have a cortado
  answers: {count: Two, service: "We're not stopping, so to take away", name: Ngozi}
  more: ["Hang on, they're shouting for muffins. One blueberry muffin, they can split it"]
  done: No, before they think of anything else
  agrees: Yes, that's the lot
  plain: {task: I want to order, order: "two small hot chocolates, a cortado and a blueberry muffin", service: to go, name: Ngozi}
  wants: {service: to go}
  items: [{product: hot chocolate, size: small, count: "2"}, {product: cortado}, {product: blueberry muffin}]

- line: cafe
  says: I was going to get a mocha but I'm trying to be good, so just a green tea
  answers: {size: The in-between size, service: "I'll have it in, I've brought my laptop", name: Anneliese}
  asides: {service: "You do have wifi, right?"}
  more: ["Oh, who am I kidding, a croissant too"]
  done: Stop me there
  agrees: That's right, thanks
  plain: {task: I want to order, order: a medium green tea and a croissant, size: medium, service: for here, name: Anneliese}
  wants: {service: for here}
  items: [{product: green tea, size: medium}, {product: croissant}]

- line: cafe
  says: Yeah, lemme get a couple large lattes, put some vanilla in one of 'em
  answers: {service: "To go, I'm double parked", name: Sal}
  done: Nah, we're good
  agrees: Yeah, that's it, boss
  plain: {task: I want to order, order: a large latte with vanilla and a large latte, service: to go, name: Sal}
  wants: {service: to go}
  items: [{product: latte, size: large, extras: vanilla}, {product: latte, size: large}]

- line: cafe
  says: Buongiorno, for me one espresso, and for my wife a cappuccino with the soy milk
  answers: {size: For her the small, service: We drink it there at the table, name: Gianluca}
  more: ["And two croissants, the normal ones"]
  done: No, it's all, thank you
  changes: ["Sorry, my wife says she is not hungry, so only one croissant"]
  agrees: Yes, perfect
  plain: {task: I want to order, order: "an espresso, a small cappuccino with soy milk and a croissant", size: small,
    service: for here, name: Gianluca}
  wants: {service: for here}
  items: [{product: espresso}, {product: cappuccino, size: small, milk: soy milk}, {product: croissant}]

- line: cafe
  says: What does a large cold brew run these days?
  answers: {order: "Okay, I'll take one of those", size: The large, service: I'll be drinking it on the bus, name: Oluwaseun}
  takes: Okay, I'll take one of those
  more: ["Add a macchiato for my roommate"]
  done: I'm all set
  changes: ["You know what, forget the macchiato, he can buy his own"]
  agrees: Right, just that
  plain: {task: I'd like a large cold brew, order: a large cold brew, size: large, service: to go, name: Oluwaseun}
  wants: {service: to go}
  items: [{product: cold brew, size: large}]

# Restaurants

- line: restaurants
  says: It's our tenth anniversary on Saturday and I want to take my wife somewhere French, money no object
  answers:
    area: Anywhere in town is fine
    time: Half past seven
    guests: Just the two of us
    name: Beauchamp
  picks: The first one sounds right
  takes: That sounds like just the place, get us a table
  agrees: Wonderful, yes
  plain: {task: I want to book a table, restaurant: the Silver Spoon, food: French, date: March 6th, time: "7:30 pm",
    guests: two people, name: Beauchamp}
  wants: {restaurant: Silver Spoon, date: 2027-03-06, time: "19:30", guests: "2", name: Beauchamp}

- line: restaurants
  says: Jade Garden, tomorrow, one o'clock, four covers. Name's Lindqvist.
  picks: The first
  takes: Yes
  agrees: Confirmed
  plain: {task: I want to book a table, restaurant: Jade Garden, date: tomorrow, time: 1 pm, guests: four people, name: Lindqvist}
  wants: {restaurant: Jade Garden, date: 2027-03-04, time: "13:00", guests: "4", name: Lindqvist}

- line: restaurants
  says: hey, we're a bunch of broke students and we're craving tacos, where can we get a table that won't cost a fortune
  answers:
    food: Mexican, ideally
    area: we don't care, we'll bike
    price_range: as cheap as possible
    date: this Friday
    time: like eight
    guests: me and my five housemates
    name: Itzel
  picks: whichever's cheapest
  takes: yeah let's go there
  agrees: yep, awesome
  plain: {task: I want to book a table, restaurant: the Blue Cactus, food: Mexican, price_range: inexpensive, date: March 5th,
    time: 8 pm, guests: six people, name: Itzel}
  wants: {restaurant: Blue Cactus, date: 2027-03-05, time: "20:00", guests: "6", name: Itzel}

- line: restaurants
  says: My father's turning eighty and he does love a nice piece of fish, so I was hoping to book somewhere down by the river, mid-priced
  answers:
    food: Seafood
    date: His birthday's the twenty-first of this month
    time: He likes to eat early, so no earlier than five and no later than six
    guests: There's Mom and Dad, my brother, and me
    name: Rosalind Szabo
  asides: {date: "Do they have anywhere to sit outside?"}
  picks: The first one will be fine
  takes: Oh, he'd like that, yes
  agrees: Yes, that's everything
  plain: {task: I want to book a table, restaurant: the Rusty Anchor, food: seafood, area: Riverside, price_range: moderate,
    date: March 21st, time: "5:30 pm", guests: four people, name: Rosalind Szabo}
  wants: {restaurant: Rusty Anchor, date: 2027-03-21, time: "17:00..18:00", guests: "4", name: Rosalind Szabo}

- line: restaurants
  says: Could you squeeze us in at the Golden Orchid tonight? We're seeing a film first so it'd be on the late side
  answers:
    time: Say eight fifteen
    guests: Three adults
    name: McAllister
  picks: The later one
  takes: That's fine by us
  changes: ["Sorry, I've just seen how long the film is. Can we say half an hour later, eight forty-five?"]
  agrees: Grand, thanks a million
  plain: {task: I want to book a table, restaurant: the Golden Orchid, date: today, time: "8:45 pm", guests: three people, name: McAllister}
  wants: {restaurant: Golden Orchid, date: 2027-03-03, time: "20:45", guests: "3", name: [McAllister, Mcallister]}

- line: restaurants
  says: I have clients in from overseas next week and I need to book somewhere upscale in Midtown. Not Italian, they've had that twice already
  answers:
    food: Japanese would go down well
    date: Either the Tuesday or the Wednesday
    time: Seven p.m.
    guests: Four of them and two of us
    name: Harriet Oyelaran
  picks: Let's go with the first
  takes: Good, reserve that
  agrees: All correct
  plain: {task: I want to book a table, restaurant: the White Crane, food: Japanese, area: Midtown, price_range: expensive,
    date: March 9th, time: 7 pm, guests: six people, name: Harriet Oyelaran}
  wants: {restaurant: White Crane, date: 2027-03-09..2027-03-10, time: "19:00", guests: "6", name: Harriet Oyelaran}

- line: restaurants
  says: Ey up, we fancy a curry a week tomorrow, where would you send us?
  answers:
    food: Indian
    area: We're stopping in the Old Town, so round there
    price_range: Not fussed about the price
    date: Thursday the eleventh
    time: Any time after seven, but we want to be sat down by half eight
    guests: Me and the missus and another couple
    name: It's Postlethwaite
  asides: {time: "Can you get a beer there?"}
  picks: Go on, the first one
  takes: Aye, that'll do us
  agrees: Aye, that's right
  plain: {task: I want to book a table, restaurant: the Copper Pot, food: Indian, area: Old Town, date: March 11th,
    time: "7:30 pm", guests: four people, name: Postlethwaite}
  wants: {restaurant: Copper Pot, date: 2027-03-11, time: "19:00..20:30", guests: "4", name: Postlethwaite}

- line: restaurants
  says: Hi, I'd like to bring the kids to the Brick Oven for Sunday lunch after their soccer game
  answers:
    date: This coming Sunday
    time: Twelve thirty
    guests: Two grown-ups and three little ones
    name: Kathryn Nguyen
  picks: The earlier one
  takes: Sure
  changes: ["Oh, and Grandma's coming too, I forgot, so we're six"]
  agrees: That's it, thank you so much
  plain: {task: I want to book a table, restaurant: the Brick Oven, date: March 7th, time: "12:30 pm", guests: six people, name: Kathryn Nguyen}
  wants: {restaurant: Brick Oven, date: 2027-03-07, time: "12:30", guests: "6", name: Kathryn Nguyen}

- line: restaurants
  bookings: [{task: book, reference: "83615072", slots: {restaurant: Little Venice, date: 2027-03-13, time: "18:30",
    guests: "2", name: Abernathy}}]
  action: changed
  says: We've a table at Little Venice on the thirteenth, only the babysitter can't get to us until seven. Any chance of going later?
  answers:
    reference: eight three six, one five oh, seven two
    change: Eight o'clock rather than six thirty
    time: Eight would be safe
  picks: The later one
  takes: Yes, that would work
  agrees: Oh, brilliant, yes
  plain: {task: change my reservation, reference: "83615072", time: 8 pm}
  wants: {restaurant: Little Venice, date: 2027-03-13, time: "19:30..21:00", guests: "2", name: Abernathy}

- line: restaurants
  bookings: [{task: book, reference: "44729150", slots: {restaurant: Black Barrel, date: 2027-03-04, time: "19:00",
    guests: "5", name: Dimitriou}}]
  action: cancelled
  says: I'm really sorry, the whole house has come down with the flu and we're not going to make it to the Black Barrel tomorrow
  answers: {reference: "Double four seven two, nine one five zero"}
  agrees: Yes, let the table go
  plain: {task: cancel my reservation, reference: "44729150"}

# Clinic

- line: clinic
  says: Hi, my four-year-old has had a runny nose and a cough for over a week, and I'd like the children's doctor to have a look at her
  answers:
    department: Pediatrics, please
    date: Tomorrow if at all possible
    time: She's at preschool till noon, so the afternoon
    name: Her name is Marisol Echeverria
    born: October ninth, twenty twenty-two
    phone: My cell is four one two, five five five, zero one six three
  picks: The first one, please
  takes: Yes, we can do that
  agrees: Yes, that's right
  plain: {task: I need an appointment, department: pediatrics, date: tomorrow, time: 2 pm, name: Marisol Echeverria,
    born: October 9th 2022, phone: 412 555 0163}
  wants: {department: pediatrics, date: 2027-03-04, time: "14:00..16:00", born: 2022-10-09, phone: "4125550163"}

- line: clinic
  says: The wife's been on at me to get this mole on my shoulder looked at, so here I am
  answers:
    department: The skin doctor, I suppose
    date: Any day next week bar Tuesday, that's golf
    time: Morning, get it over with
    name: Walter Przybylski
    born: Third of February, nineteen fifty-two
    phone: Seven two four, five five five, oh one one nine
  picks: The earliest
  takes: I suppose so
  agrees: That's correct
  plain: {task: I need an appointment, department: dermatology, date: March 11th, time: 9 am, name: Walter Przybylski,
    born: February 3rd 1952, phone: 724 555 0119}
  wants: {department: dermatology, date: 2027-03-11, time: "09:00..11:00", born: 1952-02-03, phone: "7245550119"}

- line: clinic
  says: I did my knee in running a few weeks back and I've been told to get some physio. It'd have to be after work
  answers:
    department: Physical therapy
    date: Monday's good
    time: I can't get there before five
    name: Jun-ho Baek
    born: eleven, twenty-three, ninety-four
    phone: 412 555 0172
  asides: {name: "Do I need a referral for that?"}
  picks: The latest one
  takes: Yeah, I can swing that
  agrees: Yep, all good
  plain: {task: I need an appointment, department: physical therapy, date: March 8th, time: 5 pm, name: Jun-ho Baek,
    born: November 23rd 1994, phone: 412 555 0172}
  wants: {department: physical therapy, date: 2027-03-08, time: "17:00", born: 1994-11-23, phone: "4125550172"}

- line: clinic
  says: Hello, yes, I'm finding I can't read the newspaper like I used to, even with my glasses, and my daughter says it's time I had my eyes tested
  answers:
    department: The eye doctor
    date: She can drive me on Monday the fifteenth
    time: Ten or eleven in the morning, I have a nap in the afternoons
    name: Mrs. Philomena Gallagher
    born: I was born on the thirtieth of August, nineteen thirty-nine
    phone: It's five five five, oh one three four, and the area code is four one two
  asides: {born: "Will I need to bring my insurance card?"}
  picks: The later one, I think
  takes: That would be very nice
  agrees: Yes, that's all as it should be
  plain: {task: I need an appointment, department: eye care, date: March 15th, time: 11 am, name: Philomena Gallagher,
    born: August 30th 1939, phone: 412 555 0134}
  wants: {department: eye care, date: 2027-03-15, time: ["10:00", "11:00"], born: 1939-08-30, phone: "4125550134"}

- line: clinic
  says: Need a physical for a new job. Regular doctor. I drive a truck all week so it has to be a Saturday
  answers:
    department: Just the family doctor
    date: This Saturday or the next, either one
    time: Ten, if you have it
    name: Darnell Whitacre
    born: May first, eighty-one
    phone: eight one four, five five five, zero one five seven
  picks: First one
  takes: Works for me
  changes: ["No, I gave you my old number. It ends in seven five, not five seven"]
  agrees: Now you've got it
  plain: {task: I need an appointment, department: general practice, date: March 6th, time: 10 am, name: Darnell Whitacre,
    born: May 1st 1981, phone: 814 555 0175}
  wants: {department: general practice, date: [2027-03-06, 2027-03-13], time: "10:00", born: 1981-05-01, phone: "8145550175"}

- line: clinic
  says: Hi, this is Farzaneh Rostami, I'm overdue for my annual with Dr. Devereux
  answers:
    department: Gynecology
    date: I'm traveling until the twentieth, so sometime in the week of the twenty-second
    time: Could it be around my lunch break, between one and two?
    name: Farzaneh Rostami
    born: July fourteenth, nineteen eighty-seven
    phone: four one two, triple five, zero one nine six
  picks: The first one works
  takes: Perfect, I'll take it
  agrees: Yes, exactly
  plain: {task: I need an appointment, department: gynecology, date: March 22nd, time: "1:30 pm", name: Farzaneh Rostami,
    born: July 14th 1987, phone: 412 555 0196}
  wants: {department: gynecology, date: [2027-03-22, 2027-03-24, 2027-03-26], time: "13:30", born: 1987-07-14, phone: "4125550196"}

- line: clinic
  says: My sinuses have been blocked since Christmas and I'm sick of it. Can I see your ENT on Friday?
  answers:
    date: This Friday, the fifth
    time: Eleven's best
    name: Ezekiel Van der Merwe
    born: January nineteenth, seventy-six. Sorry, seventy-five
    phone: 878 555 0108
  picks: The earlier one
  takes: Fine, yes
  changes: ["Ugh, no, I've got a delivery coming that morning. Do the three o'clock instead"]
  agrees: Yes. Finally
  plain: {task: I need an appointment, department: ear nose and throat, date: March 5th, time: 3 pm, name: Ezekiel Van der Merwe,
    born: January 19th 1975, phone: 878 555 0108}
  wants: {department: ear nose and throat, date: 2027-03-05, time: "15:00",
    born: 1975-01-19, phone: "8785550108"}

- line: clinic
  says: um, hi, I've never made my own appointment before. I've just been really tired for like a month and my mom said to get bloodwork or something
  answers:
    department: Just, like, a normal doctor?
    date: Tomorrow or Friday, I guess
    time: Not before two, I have classes
    name: Brayden Kowalczyk
    born: March twenty-eighth, two thousand eight
    phone: It's four one two five five five oh one four one
  picks: Uh, the second one
  takes: Yeah, okay
  agrees: Yeah, that's me
  plain: {task: I need an appointment, department: general practice, date: tomorrow, time: "2:30 pm", name: Brayden Kowalczyk,
    born: March 28th 2008, phone: 412 555 0141}
  wants: {department: general practice, date: 2027-03-04..2027-03-05, time: "14:00..17:00", born: 2008-03-28, phone: "4125550141"}

- line: clinic
  bookings: [{task: book, reference: "17385264", slots: {department: dermatology, doctor: Dr. Castellan, date: 2027-03-09,
    time: "10:00", name: Ingrid Halvorsen, born: 1968-12-05, phone: "4125550127"}}]
  action: changed
  says: I'm down to see the dermatologist on Tuesday, but they've changed my shifts. Could I come on the Thursday instead, the eleventh?
  answers:
    born: December fifth, sixty-eight
    phone: Four one two, five five five, oh one two seven
    name: Ingrid Halvorsen
    reference: one seven three eight five two six four
    change: The day, to Thursday the eleventh
    date: Thursday the eleventh
    time: The same time as before is fine
  picks: The first one
  takes: That's good
  agrees: Yes, thanks for sorting that out
  plain: {task: change my appointment, date: March 11th, time: 10 am, name: Ingrid Halvorsen, born: December 5th 1968,
    phone: 412 555 0127, reference: "17385264"}
  wants: {department: dermatology, date: 2027-03-11, time: "10:00", born: 1968-12-05, phone: "4125550127"}

- line: clinic
  bookings: [{task: book, reference: "90451637", slots: {department: physical therapy, doctor: Dr. Galloway, date: 2027-03-12,
    time: "08:00", name: Tobias Achterberg, born: 1979-04-17, phone: "7245550182"}}]
  action: cancelled
  says: My back's sorted itself out, believe it or not, so I don't want to waste the therapist's time next Friday. Can you take me out of the book?
  answers:
    born: Seventeenth of April, seventy-nine
    phone: seven two four, five five five, oh one eighty-two
    name: Tobias Achterberg
    reference: nine oh four five one six three seven
  asides: {phone: "There's no charge for cancelling, is there?"}
  agrees: That's the one, yes
  plain: {task: cancel my appointment, name: Tobias Achterberg, born: April 17th 1979, phone: 724 555 0182, reference: "90451637"}
