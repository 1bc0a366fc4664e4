# Model-written callers. Their writer read only the user docs and the lines' tables, and did not play the calls.

# Flights
- line: flights
  says: Hi there. My daughter's just had her baby out in Denver, and I'd like to get myself over to her as soon as Saturday
  answers:
    origin: Cleveland's the closest to me, hon
    time: whichever one's easiest on the pocketbook, I'm on a pension
    passengers: only Grandma, Grandpa's staying home with the dog
  asides: {time: "can I check a suitcase? I've got a whole quilt to bring"}
  picks: the one that costs the least
  takes: well, that'll suit me fine
  agrees: you've got it exactly
  plain: {task: I want to book a flight, origin: Cleveland, destination: Denver, date: March 6th, time: 8 pm, passengers: one passenger}
  wants: {origin: Cleveland, destination: Denver, date: 2027-03-06, time: "20:00", passengers: "1", return_date: none}
- line: flights
  says: Charlotte to Chicago on the ninth, one seat. I'm presenting at eleven, so I need wheels down before that.
  picks: earliest
  takes: fine, grab it
  agrees: correct, send it through
  plain: {task: I want to book a flight, origin: Charlotte, destination: Chicago, date: March 9th, time: "7:45 am", passengers: one passenger}
  wants: {origin: Charlotte, destination: Chicago, date: 2027-03-09, time: "07:45", passengers: "1", return_date: none}
- line: flights
  says: hey so me and three of my roommates are doing Miami for spring break, we'd go down March 13th and come home the 20th
  answers:
    origin: oh, we're all in Baltimore
    time: there's one at like two, right? that one
    return_time: last one of the day, we want the extra beach time
  picks: uh, the latest one
  takes: yeah, sweet
  agrees: yep, we're good
  plain: {task: I want to book a round trip, origin: Baltimore, destination: Miami, date: March 13th, time: 2 pm,
    passengers: four passengers, return_date: March 20th, return_time: 7 pm}
  wants: {origin: Baltimore, destination: Miami, date: 2027-03-13, time: "14:00", passengers: "4", return_date: 2027-03-20, return_time: "19:00"}
- line: flights
  says: Yah, hello, we've been wintering here in Phoenix and it's about time we headed home to Minneapolis
  answers:
    date: the lease is up at the end of the month, so let's say April sixth, we'll stay with friends till then
    time: not the crack of dawn, but I'd like to be in the air before noon
    passengers: that'd be Arlene and myself
  picks: oh, the later one, I suppose
  takes: you betcha
  changes: ["oh, hang on, Arlene's pointing at the calendar. Make it the eighth instead"]
  agrees: yep, that's the ticket
  plain: {task: I want to book a flight, origin: Phoenix, destination: Minneapolis, date: April 8th, time: "11:15 am", passengers: two passengers}
  wants: {origin: Phoenix, destination: Minneapolis, date: 2027-04-08, time: "11:15", passengers: "2", return_date: none}
- line: flights
  says: Y'all got anything out of Austin to Atlanta a week from tomorrow for under a hundred and forty bucks?
  answers:
    time: don't matter when, long as it's under one forty
    passengers: ain't nobody going but me
  picks: gimme the cheapest
  takes: that'll work, ma'am
  agrees: sure is
  plain: {task: I want to book a flight, origin: Austin, destination: Atlanta, date: March 11th, time: "2:30 pm", passengers: one passenger}
  wants: {origin: Austin, destination: Atlanta, date: 2027-03-11, time: "14:30", passengers: "1", return_date: none}
- line: flights
  says: We promised the kids Orlando, so here I am. Flying from Detroit, on Good Friday
  answers:
    time: the ten o'clock in the morning if there's room
    passengers: two grown-ups and three children
  picks: the first one you said
  takes: perfect, we'll have that
  changes: ["wait, I forgot my mother-in-law, so that's one more seat"]
  agrees: yes, that's everyone now
  plain: {task: I want to book a flight, origin: Detroit, destination: Orlando, date: March 26th, time: 10 am, passengers: six passengers}
  wants: {origin: Detroit, destination: Orlando, date: 2027-03-26, time: "10:00", passengers: "6", return_date: none}
- line: flights
  says: Good morning. I require a round trip to Dallas, starting from Seattle. I go on Monday the fifteenth and I stay three nights.
  answers:
    time: the very first departure, please
    return_time: my training finishes at four, so it must be after that
    passengers: I am travelling alone
  asides: {passengers: "excuse me, how long does this flight take?"}
  picks: the first, please
  takes: yes, this is suitable
  agrees: all is correct, thank you
  plain: {task: I want to book a round trip, origin: Seattle, destination: Dallas, date: March 15th, time: "7:45 am",
    passengers: one passenger, return_date: March 18th, return_time: 7 pm}
  wants: {origin: Seattle, destination: Dallas, date: 2027-03-15, time: "07:45", passengers: "1", return_date: 2027-03-18, return_time: "19:00"}
- line: flights
  says: I need two tickets from Pittsburgh to Vegas sometime the week after next, any weekday except the Monday
  answers:
    date: Tuesday through Friday of that week, I'm easy
    time: we both work mornings, so two o'clock at the very earliest
  picks: let's do the first of those
  takes: sold
  agrees: that's it, book it
  plain: {task: I want to book a flight, origin: Pittsburgh, destination: Las Vegas, date: March 16th, time: "3:30 pm", passengers: two passengers}
  wants: {origin: Pittsburgh, destination: Las Vegas, date: 2027-03-16..2027-03-19, time: ["15:30", "18:30"], passengers: "2", return_date: none}
- line: flights
  bookings: [{task: book, reference: "61840729", slots: {origin: Houston, destination: Boston, date: 2027-03-10, time: "11:45", passengers: "1", price: "229", total: "229"}}]
  action: changed
  says: I'm booked to Boston with you next Wednesday and of course they've gone and moved my meeting, so I have to fly on a different day
  answers:
    reference: let me find the email. Six one eight four, zero seven two nine
    change: the day, I need to go on Friday the twelfth, same flight
    date: Friday the twelfth
    time: same time as I had, eleven forty-five
  picks: the first one
  takes: yes, do that
  agrees: right, and let's hope that's the last time
  plain: {task: I want to change my flight, reference: "61840729", date: March 12th, time: "11:45 am"}
  wants: {origin: Houston, destination: Boston, date: 2027-03-12, time: "11:45", passengers: "1"}
- line: flights
  bookings: [{task: book, reference: "27550934", slots: {origin: San Francisco, destination: New York, date: 2027-03-19, time: "10:00", passengers: "2", price: "329", total: "658"}}]
  action: cancelled
  says: So, the wedding we were flying to New York for is off. Long story. We won't be using those seats.
  answers: {reference: "twenty-seven, fifty-five, oh nine, thirty-four"}
  agrees: yeah, go ahead, sadly
  plain: {task: cancel my flight, reference: "27550934"}

# Trains
- line: trains
  says: I've just missed one at Kingston, when's the next to Lakewood? I want a ticket for it
  answers:
    date: today, I'm standing on the platform
    time: whatever comes next
    tickets: just mine
  picks: the soonest
  takes: yeah, put me on that
  agrees: yes, quick as you can
  plain: {task: I want to book a ticket, origin: Kingston, destination: Lakewood, date: today, time: "10:21 am", tickets: one ticket}
  wants: {origin: Kingston, destination: Lakewood, date: 2027-03-03, time: "10:21", tickets: "1", return_date: none}
- line: trains
  says: Hello dear, my sister and I fancy a day at the seaside in Newport this Saturday, there and back, and we'd get on at Greenwood
  answers:
    time: something between nine and ten in the morning
    return_time: we'd like to set off home about half past four
    return_date: oh, the same day, we're not stopping over
    tickets: the two of us
  asides: {time: "and what does it cost these days?"}
  picks: the first will do
  takes: that would be lovely
  agrees: quite right, thank you dear
  plain: {task: I want to book return tickets, origin: Greenwood, destination: Newport, date: March 6th, time: "9:40 am",
    tickets: two tickets, return_date: March 6th, return_time: "4:30 pm"}
  wants: {origin: Greenwood, destination: Newport, date: 2027-03-06, time: "09:40", tickets: "2", return_date: 2027-03-06, return_time: "16:30"}
- line: trains
  says: I've got jury duty in Springfield on Monday and they want me there by nine, so I need to book a train
  answers:
    origin: I live in Ashford
    time: the latest one that still gets me in before nine
    tickets: one, unless you want to come too
  picks: the last of those
  takes: okay, that gets me there
  agrees: uh-huh, that's right
  plain: {task: I want to book a ticket, origin: Ashford, destination: Springfield, date: March 8th, time: "7:09 am", tickets: one ticket}
  wants: {origin: Ashford, destination: Springfield, date: 2027-03-08, time: ["06:09", "07:09"], tickets: "1", return_date: none}
- line: trains
  says: yo, we're at a gig in Springfield tomorrow night, can I get three on the last train home to Fairview
  answers:
    origin: from Springfield, where the gig is
    time: the very last one
  picks: the latest
  takes: bet, that works
  agrees: yeah all good
  plain: {task: I want to book tickets, origin: Springfield, destination: Fairview, date: tomorrow, time: "10:15 pm", tickets: three tickets}
  wants: {origin: Springfield, destination: Fairview, date: 2027-03-04, time: "22:15", tickets: "3", return_date: none}
- line: trains
  says: Could you book me on the 2:44 from Riverside to Springfield on Friday afternoon
  answers: {tickets: a single adult}
  picks: the first one
  takes: yes please
  changes: ["ah, no, I'm being daft, her flat's at Lakewood. I'll get off there instead"]
  agrees: spot on
  plain: {task: I want to book a ticket, origin: Riverside, destination: Lakewood, date: March 5th, time: "2:44 pm", tickets: one ticket}
  wants: {origin: Riverside, destination: Lakewood, date: 2027-03-05, time: "14:44", tickets: "1", return_date: none}
- line: trains
  says: Hi, I lead a scout troop and we're hiking out of Greenwood on Sunday the 21st. I'd like to get the train tickets sorted out
  answers:
    origin: we're all meeting at Newport station
    destination: Greenwood, where the trail starts
    time: as early as you run
    tickets: six scouts plus two leaders
  asides: {tickets: "are bikes allowed on board, by the way?"}
  picks: the earliest of them
  takes: great, they'll hate me, but yes
  agrees: affirmative
  plain: {task: I want to book tickets, origin: Newport, destination: Greenwood, date: March 21st, time: "7:30 am", tickets: eight tickets}
  wants: {origin: Newport, destination: Greenwood, date: 2027-03-21, time: "07:30", tickets: "8", return_date: none}
- line: trains
  says: I'm going to my dad's in Kingston for the weekend, out on Friday the 12th and back on the Sunday. One return from Lakewood.
  answers:
    time: I clock off at five, so the first one after that
    return_time: straight after lunch, somewhere between one and two
  picks: the earlier one
  takes: aye, that's grand
  agrees: aye, that's the lot
  plain: {task: I want to book a return ticket, origin: Lakewood, destination: Kingston, date: March 12th, time: "5:27 pm",
    tickets: one ticket, return_date: March 14th, return_time: "1:51 pm"}
  wants: {origin: Lakewood, destination: Kingston, date: 2027-03-12, time: "17:27", tickets: "1", return_date: 2027-03-14, return_time: "13:51"}
- line: trains
  says: Um, two tickets please, Fairview to Ashford, on Tuesday, the one just after eleven in the morning
  picks: the first
  takes: mm, yes, that one
  changes: ["sorry, could we do the train an hour after that?"]
  agrees: yes, thanks, sorry for the bother
  plain: {task: I want to book tickets, origin: Fairview, destination: Ashford, date: March 9th, time: "12:03 pm", tickets: two tickets}
  wants: {origin: Fairview, destination: Ashford, date: 2027-03-09, time: "12:03", tickets: "2", return_date: none}
- line: trains
  bookings: [{task: reserve, reference: "80317465", slots: {origin: Newport, destination: Riverside, date: 2027-03-11, time: "13:00", tickets: "4", price: "8", total: "32"}}]
  action: changed
  says: I reserved four seats for the eleventh but one of the ladies has had to drop out, so we only need three now
  answers:
    reference: it says here eight oh three, one seven, four six five
    change: the number of tickets, down to three
    tickets: three of us now
  takes: yes, if you would
  agrees: that's as it should be
  plain: {task: I want to change my booking, reference: "80317465", tickets: three tickets}
  wants: {origin: Newport, destination: Riverside, date: 2027-03-11, time: "13:00", tickets: "3"}
- line: trains
  bookings: [{task: reserve, reference: "44902176", slots: {origin: Lakewood, destination: Greenwood, date: 2027-03-05, time: "08:27", tickets: "1", price: "8", total: "8"}}]
  action: cancelled
  says: Turns out a buddy's driving me on Friday, so you can scrap my train reservation
  answers: {reference: double four nine zero two one seven six}
  agrees: yep, get rid of it
  plain: {task: cancel my ticket, reference: "44902176"}

# Cafe
- line: cafe
  says: I have been up since four with a teething baby. Biggest americano you've got, please
  answers: {size: the big one, service: "I'll be pushing a stroller, so takeout"}
  more: ["and throw in a blueberry muffin, I've earned it"]
  done: no, that should keep me alive
  agrees: yes, bless you
  plain: {task: I want to order, order: a large americano and a blueberry muffin, service: to go}
  wants: {service: to go}
  items: [{product: americano, size: large}, {product: blueberry muffin}]
- line: cafe
  says: hiii can I do a medium iced matcha with oat milk and like a little bit of vanilla
  answers: {service: "I'm gonna sit and study"}
  done: nope just that
  agrees: yesss thank you
  plain: {task: I want to order, order: a medium iced matcha latte with oat milk and light vanilla, service: for here}
  wants: {service: for here}
  items: [{product: matcha latte, size: medium, temperature: iced, milk: oat milk, extras: light vanilla}]
- line: cafe
  says: Good morning. My wife would like a small black tea, and I shall have a cappuccino, decaffeinated, doctor's orders
  answers: {size: a small one is plenty for me, service: we'll take the table by the window}
  asides: {service: "what time do you close today?"}
  more: ["perhaps one slice of the banana bread, which we'll share"]
  done: that will be all, thank you
  agrees: precisely so
  plain: {task: I want to order, order: "a small black tea, a small decaf cappuccino and a slice of banana bread", service: for here}
  wants: {service: for here}
  items: [{product: black tea, size: small}, {product: cappuccino, size: small, caffeine: decaf}, {product: slice of banana bread}]
- line: cafe
  says: Office run. Three large lattes, two of them with whole milk and one with soy
  answers: {service: they're all going back to the office}
  more: ["four chocolate chip cookies as well"]
  done: that's everybody
  agrees: yep, matches my list
  plain: {task: I want to order, order: "two large lattes with whole milk, one large latte with soy milk and four chocolate chip cookies", service: to go}
  wants: {service: to go}
  items: [{product: latte, size: large, milk: whole milk, count: "2"}, {product: latte, size: large, milk: soy milk}, {product: chocolate chip cookie, count: "4"}]
- line: cafe
  says: G'day, just a flat white and an almond croissant to take away, thanks mate
  more: ["any chance you could heat the croissant up for us?"]
  done: nah, that's me done
  agrees: beauty, that's it
  plain: {task: I want to order, order: a flat white and a warmed almond croissant, service: to go}
  wants: {service: to go}
  items: [{product: flat white}, {product: almond croissant, served: warmed}]
- line: cafe
  says: I think I'll try a medium mocha today
  answers: {service: to drink in}
  done: no, nothing to eat
  changes: ["you know what, I'll never sleep. Swap that for a medium hot chocolate"]
  agrees: yes, much more sensible
  plain: {task: I want to order, order: a medium hot chocolate, service: for here}
  wants: {service: for here}
  items: [{product: hot chocolate, size: medium}]
- line: cafe
  says: My throat's killing me, could I get a peppermint tea with some honey in it
  answers: {size: "large, I need all I can get", service: I'm heading straight back to bed with it}
  done: that's all I can face
  agrees: mm-hm, yes
  plain: {task: I want to order, order: a large mint tea with honey, service: to go}
  wants: {service: to go}
  items: [{product: mint tea, size: large, extras: honey}]
- line: cafe
  says: Two small hot chocolates for the boys, whipped cream on both, and Mom needs a cortado
  answers: {service: "we're staying, it's freezing out"}
  asides: {service: "do you guys take Apple Pay?"}
  done: no, no cookies, I said no. Sorry, that's everything
  agrees: you got it
  plain: {task: I want to order, order: two small hot chocolates with whipped cream and a cortado, service: for here}
  wants: {service: for here}
  items: [{product: hot chocolate, size: small, count: "2", extras: whipped cream}, {product: cortado}]
- line: cafe
  says: Cold brew, medium, shot of caramel syrup. Plain croissant. To go.
  done: done
  changes: ["bump the cold brew up to a large"]
  agrees: "yup"
  plain: {task: I want to order, order: a large cold brew with caramel and a croissant, service: to go}
  wants: {service: to go}
  items: [{product: cold brew, size: large, extras: caramel}, {product: croissant}]
- line: cafe
  says: My friend keeps telling me about your chai, so I'll have one of those, with almond milk if you can, and a muffin
  answers: {size: the in-between size, service: "I'll have it here, why not"}
  more: ["on second thought leave off the muffin, I've got lunch soon"]
  done: just the drink then
  agrees: that's right, lovely
  plain: {task: I want to order, order: a medium chai latte with almond milk, service: for here}
  wants: {service: for here}
  items: [{product: chai latte, size: medium, milk: almond milk}]

# Restaurants
- line: restaurants
  says: It's our twenty-fifth anniversary on Saturday and I'd like to take my husband somewhere French
  answers:
    time: half past seven, I think
    guests: only the happy couple, so two
    name: it's Thibodeaux, T H I B O D E A U X
  asides: {time: "do they have any live music there?"}
  picks: the first one
  takes: oh yes, please book that
  agrees: wonderful, yes
  plain: {task: I want to book a table, food: French, restaurant: Silver Spoon, date: March 6th, time: "7:30 pm", guests: two people, name: Thibodeaux}
  wants: {restaurant: Silver Spoon, date: 2027-03-06, time: "19:30", guests: "2", name: Thibodeaux}
- line: restaurants
  says: We're a bunch of broke grad students looking for tacos tonight, where can we get a table?
  answers:
    food: Mexican, like I said, tacos
    price_range: as cheap as it gets
    area: anywhere, we've got bikes
    time: seminar lets out at seven, so eight
    guests: me plus six
    name: put it under Priya
  picks: whichever's cheaper
  takes: yeah, let's do it
  agrees: awesome, yes
  plain: {task: I want to book a table, food: Mexican, price_range: inexpensive, restaurant: Blue Cactus, date: today, time: 8 pm, guests: seven people, name: Priya}
  wants: {restaurant: Blue Cactus, date: 2027-03-03, time: "20:00", guests: "7", name: Priya}
- line: restaurants
  says: I'm calling from Mr. Lindqvist's office. He'd like to take three clients to lunch at the White Crane next Tuesday
  answers:
    time: twelve thirty
    guests: four, including him
    name: under his name, Lindqvist. L I N D Q V I S T
  picks: the first
  takes: yes, please do
  agrees: that's all in order
  plain: {task: I want to book a table, restaurant: White Crane, date: March 9th, time: "12:30 pm", guests: four people, name: Lindqvist}
  wants: {restaurant: White Crane, date: 2027-03-09, time: "12:30", guests: "4", name: Lindqvist}
- line: restaurants
  says: My folks are in town Sunday and Dad wants fish down by the river, nothing too fancy, middle of the road price-wise
  answers:
    food: seafood
    time: they eat early, sometime between five and six
    guests: my parents, my girlfriend and me
    name: Kowalski
  asides: {name: "what's the address of that place?"}
  picks: the earliest one, knowing them
  takes: sounds good, let's reserve it
  agrees: yes sir
  plain: {task: I want to book a table, food: seafood, area: Riverside, price_range: moderate, restaurant: Rusty Anchor, date: March 7th, time: "5:30 pm", guests: four people, name: Kowalski}
  wants: {restaurant: Rusty Anchor, date: 2027-03-07, time: "17:00..18:00", guests: "4", name: Kowalski}
- line: restaurants
  says: Table for five at the Jade Garden, Friday, seven in the evening, name of Osei
  picks: the first
  takes: go ahead
  changes: ["hmm, Friday traffic. Push it half an hour later, would you"]
  agrees: better, yes
  plain: {task: I want to book a table, restaurant: Jade Garden, date: March 5th, time: "7:30 pm", guests: five people, name: Osei}
  wants: {restaurant: Jade Garden, date: 2027-03-05, time: "19:30", guests: "5", name: Osei}
- line: restaurants
  says: Hiya, I'm after somewhere cheap and cheerful in Midtown for my book club, anything but Mexican, we did that last month
  answers:
    food: honestly anything that isn't Mexican
    date: we meet on the third Thursday of March
    time: half six in the evening
    guests: there's nine of us
    name: Gallagher, with two Ls
  picks: we'll try the first one
  takes: go on, book us in
  agrees: brilliant, ta
  plain: {task: I want to book a table, area: Midtown, price_range: inexpensive, restaurant: Brick Oven, date: March 18th, time: "6:30 pm", guests: nine people, name: Gallagher}
  wants: {restaurant: [Brick Oven, Iron Skillet], date: 2027-03-18, time: "18:30", guests: "9", name: Gallagher}
- line: restaurants
  says: I've had a craving for pad thai all week. Can you get me and a friend in somewhere tomorrow?
  answers:
    food: Thai food
    time: we're seeing a movie first, so not before nine at night
    guests: two of us
    name: Katherine Reed
  picks: the earliest of those
  takes: ooh, yes
  changes: ["the last name's spelled R E I D, actually"]
  agrees: that's me
  plain: {task: I want to book a table, food: Thai, restaurant: Golden Orchid, date: tomorrow, time: 9 pm, guests: two people, name: Katherine Reid}
  wants: {restaurant: Golden Orchid, date: 2027-03-04, time: "21:00..22:30", guests: "2", name: Katherine Reid}
- line: restaurants
  says: Yes, hello, we want to make a family lunch for Easter Sunday. Italian, of course, and in the Old Town, because Nonna cannot walk far
  answers:
    time: at one o'clock, after church
    guests: eight adults and three little ones
    name: the family is Esposito
  asides: {guests: "is it possible to sit outside there?"}
  picks: the first, please
  takes: yes yes, very good
  agrees: perfect, thank you so much
  plain: {task: I want to book a table, food: Italian, area: Old Town, restaurant: Olive Branch, date: March 28th, time: 1 pm, guests: eleven people, name: Esposito}
  wants: {restaurant: Olive Branch, date: 2027-03-28, time: "13:00", guests: "11", name: Esposito}
- line: restaurants
  bookings: [{task: book, reference: "15738260", slots: {restaurant: Copper Pot, date: 2027-03-12, time: "19:00", guests: "4", name: Brennan}}]
  action: changed
  says: We've a table at the Copper Pot on the twelfth, and now another couple want to tag along. Can you squeeze them in?
  answers:
    reference: one five seven three, eight two six oh
    change: the head count, we'll be six
    guests: six altogether
  takes: please do
  agrees: that's great, yes
  plain: {task: I want to change my booking, reference: "15738260", guests: six people}
  wants: {restaurant: Copper Pot, date: 2027-03-12, time: "19:00", guests: "6", name: Brennan}
- line: restaurants
  bookings: [{task: book, reference: "93026481", slots: {restaurant: Lighthouse, date: 2027-03-04, time: "20:00", guests: "2", name: Tanaka}}]
  action: cancelled
  says: Our sitter just bailed on us for tomorrow, so you'd better give our table at the Lighthouse to somebody else
  answers: {reference: "okay, it's 9302 6481"}
  agrees: yes, unfortunately
  plain: {task: cancel my booking, reference: "93026481"}

# Clinic
- line: clinic
  says: Hi, my four-year-old is due for his checkup and his shots, and preschool wants the form back by the end of next week
  answers:
    department: the children's doctor
    date: Monday or Tuesday would be best
    time: he naps after lunch, so a morning
    born: his is October ninth, twenty twenty-two
    phone: my cell is 412 555 0143
  picks: the first one's fine
  takes: we can do that
  agrees: yes, all correct
  plain: {task: I need an appointment, department: pediatrics, date: March 8th, time: 9 am, born: October 9th 2022, phone: 412 555 0143}
  wants: {department: pediatrics, date: [2027-03-08, 2027-03-09], time: "09:00..11:00", born: 2022-10-09, phone: "4125550143"}
- line: clinic
  says: My wife says I've got the television up too loud and I'm to have my ears looked at by the specialist
  answers:
    department: the ear, nose and throat fellow
    date: Friday's when my son can drive me, this Friday
    time: around eleven, if he's got it
    born: the second of February, nineteen and forty-four
    phone: four one two, five five five, oh one one seven
  asides: {phone: "is there somewhere for him to park the car?"}
  picks: the first one you mentioned
  takes: that'll have to do
  agrees: that's correct, young lady
  plain: {task: I need an appointment, department: ear nose and throat, date: March 5th, time: 11 am, born: February 2nd 1944, phone: 412 555 0117}
  wants: {department: ear nose and throat, date: 2027-03-05, time: "11:00", born: 1944-02-02, phone: "4125550117"}
- line: clinic
  says: I need to start physio on my knee. I'm on a job site till half past four every day, so it has to be after that
  answers:
    date: next Thursday, the eleventh
    time: any time after four thirty
    born: seven, nineteen, eighty-eight
    phone: 724 555 0162
  picks: the last one
  takes: yeah, I can make that
  agrees: you got it, boss
  plain: {task: I need an appointment, department: physical therapy, date: March 11th, time: 5 pm, born: July 19th 1988, phone: 724 555 0162}
  wants: {department: physical therapy, date: 2027-03-11, time: "17:00", born: 1988-07-19, phone: "7245550162"}
- line: clinic
  says: There's a mole on my shoulder I'd like the skin doctor to have a look at. What's the soonest you could fit me in?
  answers:
    date: the first day there's anything
    time: the earliest, I'll work around it
    born: November thirtieth, nineteen seventy-six
    phone: best number is 412 555 0129
  picks: the soonest one
  takes: good, I'll take it
  changes: ["did I say seventy-six? It's seventy-five, I was born in 1975"]
  agrees: now it's right
  plain: {task: I need an appointment, department: dermatology, date: tomorrow, time: 9 am, born: November 30th 1975, phone: 412 555 0129}
  wants: {department: dermatology, date: 2027-03-04, time: "09:00", born: 1975-11-30, phone: "4125550129"}
- line: clinic
  says: Hey, I'm way overdue for my annual with the OB-GYN. Sometime next week, just not Monday
  answers:
    date: Wednesday or Friday of next week
    time: afternoons are better for me
    born: April 4th, 1993
    phone: area code 878, then 555, 0174
  asides: {born: "do I need to bring my insurance card?"}
  picks: let's go with the later one
  takes: sure, that works
  agrees: yep, perfect
  plain: {task: I need an appointment, department: gynecology, date: March 10th, time: "3:30 pm", born: April 4th 1993, phone: 878 555 0174}
  wants: {department: gynecology, date: [2027-03-10, 2027-03-12], time: ["13:30", "15:30"], born: 1993-04-04, phone: "8785550174"}
- line: clinic
  says: I'm holding the newspaper at arm's length these days, so I reckon it's time I had my eyes tested
  answers:
    department: the eye doctor
    date: how about Monday the fifteenth
    time: two in the afternoon
    born: Christmas Eve, nineteen sixty-nine
    phone: 412 555 0150
  picks: the first
  takes: righto
  changes: ["oh, bother, I've got the plumber that day. Same time on the Thursday of that week?"]
  agrees: that's the one
  plain: {task: I need an appointment, department: eye care, date: March 18th, time: 2 pm, born: December 24th 1969, phone: 412 555 0150}
  wants: {department: eye care, date: 2027-03-18, time: "14:00", born: 1969-12-24, phone: "4125550150"}
- line: clinic
  says: I drive a truck and I'm gone Monday to Friday. Does the family doctor see people on a Saturday? I need my blood pressure pills renewed
  answers:
    department: just the regular family doctor
    date: this coming Saturday
    time: the last one you've got that morning
    born: August twenty-first of seventy-one
    phone: it's 330 555 0196
  picks: the latest one
  takes: put me down for it
  agrees: ten-four, that's right
  plain: {task: I need an appointment, department: general practice, date: March 6th, time: 11 am, born: August 21st 1971, phone: 330 555 0196}
  wants: {department: general practice, date: 2027-03-06, time: "11:00", born: 1971-08-21, phone: "3305550196"}
- line: clinic
  says: uh hi, I've never booked one of these myself. I need a physical for college, with a GP I guess? Tomorrow at three if that's a thing
  answers:
    born: January 15th, 2009
    phone: um, 412 555 0136
  picks: the first one I guess
  takes: okay, cool
  changes: ["wait, that's my mom's number. Mine's 412 555 0163"]
  agrees: yeah, that's it
  plain: {task: I need an appointment, department: general practice, date: tomorrow, time: 3 pm, born: January 15th 2009, phone: 412 555 0163}
  wants: {department: general practice, date: 2027-03-04, time: "15:00", born: 2009-01-15, phone: "4125550163"}
- line: clinic
  bookings: [{task: book, reference: "52681043", slots: {department: physical therapy, date: 2027-03-09, time: "10:00", born: 1958-05-27, phone: "4125550181"}}]
  action: changed
  says: I'm down for physical therapy on Tuesday, but I've a funeral to go to that morning. Could we put it off till the Wednesday?
  answers:
    born: May the twenty-seventh, fifty-eight
    phone: 412 555 0181
    reference: five two six eight one oh four three
    change: the day, to Wednesday the tenth
    date: Wednesday the tenth
    time: ten o'clock again, if it's free
  picks: the first
  takes: yes, that's kind of you
  agrees: yes, thank you for understanding
  plain: {task: I want to change my appointment, reference: "52681043", date: March 10th, time: 10 am, born: May 27th 1958, phone: 412 555 0181}
  wants: {department: physical therapy, date: 2027-03-10, time: "10:00", born: 1958-05-27, phone: "4125550181"}
- line: clinic
  bookings: [{task: book, reference: "70459312", slots: {department: dermatology, date: 2027-03-16, time: "14:00", born: 1999-09-08, phone: "7245550108"}}]
  action: cancelled
  says: Good news, the rash cleared up on its own, so I don't need that appointment on the sixteenth anymore
  answers:
    born: September eighth, ninety-nine
    phone: seven two four, triple five, zero one zero eight
    reference: seven zero four five nine three one two
  agrees: yes, free it up for someone else
  plain: {task: cancel my appointment, reference: "70459312", born: September 8th 1999, phone: 724 555 0108}
