# Flights
- line: flights
  says: "Hi there, I'm hoping to get down to Miami from Chicago on the sixteenth of March."
  answers: {time: "There's one at ten fifteen in the morning, I believe? That one.", passengers: "It's only me going."}
  picks: "The first one's fine."
  takes: "Sure, that works."
  agrees: "Yep, you've got it."
  plain: {task: "I want to book a flight", origin: "Chicago", destination: "Miami", date: "March 16th", time: "10:15 am", passengers: "one"}
  wants: {origin: Chicago, destination: Miami, date: 2027-03-16, time: "10:15", passengers: "1", return_date: none}
- line: flights
  says: "Hello dear, my granddaughter's just had her baby out in Phoenix and I'd like to fly over and see them."
  answers: {origin: "Well, I live in Seattle, so from there.", date: "Let me look at the calendar. Thursday the eighteenth.", time: "Oh, sometime in the afternoon, I'm slow to get going these days.", passengers: "Myself and my sister."}
  asides: {passengers: "Am I allowed to take a suitcase with me?"}
  picks: "I'll have the first one you said, dear."
  takes: "Oh, that would be lovely."
  agrees: "That's it exactly, thank you, dear."
  plain: {task: "I want to book a flight", origin: "Seattle", destination: "Phoenix", date: "March 18th", time: "2:45 pm", passengers: "two"}
  wants: {origin: Seattle, destination: Phoenix, date: 2027-03-18, time: "14:45", passengers: "2", return_date: none}
- line: flights
  says: "Dallas to Atlanta, Monday, one seat. I need to be on the ground by ten a.m."
  answers: {time: "Whatever gets me in by ten."}
  picks: "Earliest."
  takes: "Fine."
  agrees: "Correct. Book it."
  plain: {task: "I want to book a flight", origin: "Dallas", destination: "Atlanta", date: "March 8th", time: "6:30 am", passengers: "one"}
  wants: {origin: Dallas, destination: Atlanta, date: 2027-03-08, time: "06:30", passengers: "1", return_date: none}
- line: flights
  says: "Hey, so we finally promised the kids Disney, so I need flights to Orlando out of New York."
  answers: {date: "April third, that's a Saturday.", time: "Honestly, whichever one costs the least.", passengers: "So it's me, my husband and our three boys."}
  picks: "Give me the cheapest of those."
  takes: "Yeah, we can do that."
  agrees: "Awesome, yes, go ahead."
  plain: {task: "I want to book a flight", origin: "New York", destination: "Orlando", date: "April 3rd", time: "2:15 pm", passengers: "five"}
  wants: {origin: New York, destination: Orlando, date: 2027-04-03, time: "14:15", passengers: "5", return_date: none}
- line: flights
  says: "Good morning. I am wanting a round trip, Boston to Nashville, going on twelfth March and returning on fifteenth."
  answers: {time: "Evening flight only, after office. Seven o'clock is good.", return_time: "For the return, kindly put the ten a.m.", passengers: "Two persons."}
  picks: "The last one, please."
  takes: "Yes, that will do."
  agrees: "Yes, all correct, kindly confirm it."
  plain: {task: "I want to book a flight", origin: "Boston", destination: "Nashville", date: "March 12th", time: "7 pm", passengers: "two", return_date: "March 15th", return_time: "10 am"}
  wants: {origin: Boston, destination: Nashville, date: 2027-03-12, time: "19:00", passengers: "2", return_date: 2027-03-15, return_time: "10:00"}
- line: flights
  says: "Hello, please, I need one ticket for airplane to Portland."
  answers: {origin: "I am now in Denver.", date: "The day twenty-two of March.", time: "Ten in the morning, please."}
  picks: "The first, please."
  takes: "Yes, is good."
  agrees: "Yes, is all correct, thank you."
  plain: {task: "I want to book a flight", origin: "Denver", destination: "Portland", date: "March 22nd", time: "10 am", passengers: "one"}
  wants: {origin: Denver, destination: Portland, date: 2027-03-22, time: "10:00", passengers: "1", return_date: none}
- line: flights
  says: "Yeah, can I get three of us from San Francisco to Vegas on Friday the nineteenth?"
  answers: {time: "Let's do the eleven a.m."}
  picks: "The first one, man."
  takes: "Yeah, cool."
  changes: ["Oh hang on, my buddy just texted, he's in too. So that's one more."]
  agrees: "Yeah, lock it in."
  plain: {task: "I want to book a flight", origin: "San Francisco", destination: "Las Vegas", date: "March 19th", time: "11 am", passengers: "four"}
  wants: {origin: San Francisco, destination: Las Vegas, date: 2027-03-19, time: "11:00", passengers: "4", return_date: none}
- line: flights
  says: "Hiya, I'm after a flight from Detroit to LA at some point next week, only not the Monday."
  answers: {date: "Any day next week bar Monday, really.", time: "Nothing before ten, if you can help it.", passengers: "Just the one."}
  picks: "I'll go for the last of those."
  takes: "Yeah, go on then."
  agrees: "Spot on, cheers."
  plain: {task: "I want to book a flight", origin: "Detroit", destination: "Los Angeles", date: "March 9th", time: "11:30 am", passengers: "one"}
  wants: {origin: Detroit, destination: Los Angeles, date: 2027-03-09..2027-03-14, time: ["11:30", "14:45", "19:15"], passengers: "1", return_date: none}
- line: flights
  says: "Hi, I'm booked on a flight to Chicago next week, but the meeting's slipped and I need to go a day later."
  bookings: [{task: book, reference: "61940528", slots: {origin: Houston, destination: Chicago, date: 2027-03-10, time: "11:00", passengers: "1", flight: "2390", price: "179", total: "179"}}]
  action: changed
  answers: {reference: "Got it here, six one nine four, zero five two eight.", change: "The day. Thursday the eleventh instead.", date: "Thursday the eleventh.", time: "Same as before, eleven o'clock."}
  picks: "The first one."
  takes: "That's fine, yes."
  agrees: "Yes, please make that change."
  plain: {task: "I want to change my flight", reference: "61940528", date: "March 11th", time: "11 am"}
  wants: {origin: Houston, destination: Chicago, date: 2027-03-11, time: "11:00", passengers: "1", return_date: none}
- line: flights
  says: "Ah, hello. The wedding we were going to in Austin is off, would you believe, so we won't be needing those flights at all."
  bookings: [{task: book, reference: "27730914", slots: {origin: Philadelphia, destination: Austin, date: 2027-03-26, time: "15:30", passengers: "2", flight: "3863", price: "209", total: "418"}}]
  action: cancelled
  answers: {reference: "It's two, double seven, three, oh, nine, one, four."}
  takes: "Do, please."
  agrees: "Yes, cancel away, thanks a million."
  plain: {task: "I want to cancel my flight", reference: "27730914"}
  wants: {origin: Philadelphia, destination: Austin, date: 2027-03-26}
# Trains
- line: trains
  says: "Morning. Could I have two singles from Newport to Greenwood for tomorrow, please?"
  answers: {time: "The nine o'clock in the morning."}
  picks: "The first, please."
  takes: "Yes, please."
  agrees: "That's the one, thank you."
  plain: {task: "I want to book train tickets", origin: "Newport", destination: "Greenwood", date: "March 4th", time: "9 am", tickets: "two"}
  wants: {origin: Newport, destination: Greenwood, date: 2027-03-04, time: "09:00", tickets: "2", return_date: none}
- line: trains
  says: "I'm just walking up to Kingston station, get me a seat on the next one to Springfield, would you?"
  answers: {date: "Today, right now.", time: "The very next one.", tickets: "One."}
  picks: "The soonest."
  takes: "Yes, yes, that one."
  agrees: "Yep, quick as you can."
  plain: {task: "I want to book train tickets", origin: "Kingston", destination: "Springfield", date: "today", time: "10:21 am", tickets: "one"}
  wants: {origin: Kingston, destination: Springfield, date: 2027-03-03, time: "10:21", tickets: "1", return_date: none}
- line: trains
  says: "Hello, I've got a job interview in Ashford on Tuesday and I'd like to book a train that has me there by eleven."
  answers: {origin: "Lakewood's my nearest.", time: "As long as I'm in by eleven in the morning.", tickets: "Just for me."}
  picks: "The latest of those, please."
  takes: "Okay, that should be all right."
  agrees: "Yes, that's right. Wish me luck."
  plain: {task: "I want to book train tickets", origin: "Lakewood", destination: "Ashford", date: "March 9th", time: "9:27 am", tickets: "one"}
  wants: {origin: Lakewood, destination: Ashford, date: 2027-03-09, time: ["07:27", "08:27", "09:27"], tickets: "1", return_date: none}
- line: trains
  says: "Howya, I'm bringing the mother to Riverside on Saturday for a bit of shopping, so I'm looking for day returns."
  answers: {origin: "We'd be getting on at Newport.", time: "Half ten in the morning would be grand.", return_time: "Around five in the evening, or thereabouts.", return_date: "The same day.", tickets: "Just the two of us."}
  picks: "The first one, so."
  takes: "That's grand."
  agrees: "Grand, that's it, so."
  plain: {task: "I want to book train tickets", origin: "Newport", destination: "Riverside", date: "March 6th", time: "10:30 am", tickets: "two", return_date: "March 6th", return_time: "5:21 pm"}
  wants: {origin: Newport, destination: Riverside, date: 2027-03-06, time: "10:30", tickets: "2", return_date: 2027-03-06, return_time: ["15:51", "17:21"]}
- line: trains
  says: "Hi, I'd like to buy a train ticket, please."
  answers: {origin: "From Fairview.", destination: "Up to Lakewood.", date: "This Friday.", time: "Around two in the afternoon.", tickets: "One adult."}
  picks: "The second one, please."
  takes: "Sounds good."
  agrees: "Yes, that's correct."
  plain: {task: "I want to book train tickets", origin: "Fairview", destination: "Lakewood", date: "March 5th", time: "2:32 pm", tickets: "one"}
  wants: {origin: Fairview, destination: Lakewood, date: 2027-03-05, time: ["13:32", "14:32"], tickets: "1", return_date: none}
- line: trains
  says: "We're seeing a show in Springfield tomorrow, and I want to book the last train home from there to Kingston."
  answers: {time: "The last one of the night.", tickets: "There's me and three friends."}
  asides: {tickets: "What's the fare on that?"}
  picks: "The latest one."
  takes: "Perfect, we'll take it."
  agrees: "Yes, brilliant."
  plain: {task: "I want to book train tickets", origin: "Springfield", destination: "Kingston", date: "March 4th", time: "10:15 pm", tickets: "four"}
  wants: {origin: Springfield, destination: Kingston, date: 2027-03-04, time: "22:15", tickets: "4", return_date: none}
- line: trains
  says: "Please book three tickets from Ashford to Fairview, coming Monday itself."
  answers: {time: "Morning, nine minutes past eight."}
  picks: "First one is fine."
  takes: "Okay, fine."
  changes: ["Actually, that is too early for the children. Make it one hour later."]
  agrees: "Yes, now it is perfect."
  plain: {task: "I want to book train tickets", origin: "Ashford", destination: "Fairview", date: "March 8th", time: "9:09 am", tickets: "three"}
  wants: {origin: Ashford, destination: Fairview, date: 2027-03-08, time: "09:09", tickets: "3", return_date: none}
- line: trains
  says: "Hello. I want to reserve the train for go to Newport. I start in Greenwood."
  answers: {date: "Eleven of March.", time: "I finish the work at five, so after this.", tickets: "One person only."}
  picks: "I take the first."
  takes: "Okay, I take it."
  agrees: "Yes, exactly so."
  plain: {task: "I want to book train tickets", origin: "Greenwood", destination: "Newport", date: "March 11th", time: "5:40 pm", tickets: "one"}
  wants: {origin: Greenwood, destination: Newport, date: 2027-03-11, time: ["17:40", "18:40", "19:40"], tickets: "1", return_date: none}
- line: trains
  says: "I booked two tickets for Friday the other day, and now my nephew wants to tag along. Can you add him on?"
  bookings: [{task: reserve, reference: "90352146", slots: {origin: Newport, destination: Springfield, date: 2027-03-05, time: "13:00", tickets: "2", price: "12", total: "24"}}]
  action: changed
  answers: {reference: "Nine zero three five, two one four six.", change: "The number of tickets, it'll be three now.", tickets: "Three altogether.", date: "Still Friday.", time: "The same train, one o'clock."}
  picks: "The first one."
  takes: "Yes, that's fine."
  agrees: "That's right, much obliged."
  plain: {task: "I want to change my train booking", reference: "90352146", tickets: "three", date: "March 5th", time: "1 pm"}
  wants: {origin: Newport, destination: Springfield, date: 2027-03-05, time: "13:00", tickets: "3", return_date: none}
- line: trains
  says: "Need to cancel a ticket, I've got a ride now. Confirmation's five five eight one, six two oh three."
  bookings: [{task: reserve, reference: "55816203", slots: {origin: Springfield, destination: Newport, date: 2027-03-10, time: "08:15", tickets: "1", price: "12", total: "12"}}]
  action: cancelled
  answers: {}
  takes: "Yep."
  agrees: "Yep, get rid of it."
  plain: {task: "I want to cancel my tickets", reference: "55816203"}
  wants: {origin: Springfield, destination: Newport, date: 2027-03-10}
# Cafe
- line: cafe
  says: "Hey, good morning, let me get a medium cappuccino and a croissant."
  answers: {service: "To go, please."}
  done: "Nope, that'll do it."
  takes: "Sure."
  agrees: "Yep, perfect."
  plain: {task: "I want to order", order: "a medium cappuccino and a croissant", service: "to go"}
  wants: {service: to go}
  items: [{product: cappuccino, size: medium}, {product: croissant}]
- line: cafe
  says: "Oh hello, love. I'm meeting my friend Jean there shortly, and I thought I'd ring ahead for two breakfast teas."
  answers: {size: "Only small ones, love.", service: "Oh, we'll be sitting in."}
  more: ["And go on, a slice of your banana bread, we'll share it."]
  done: "No, that's plenty, thank you."
  takes: "Yes, please, love."
  agrees: "That's lovely, yes."
  plain: {task: "I want to order", order: "two small black teas and a slice of banana bread", size: "small", service: "for here"}
  wants: {service: for here}
  items: [{product: black tea, size: small, count: "2"}, {product: slice of banana bread}]
- line: cafe
  says: "Large iced americano, extra shot, to go."
  answers: {}
  done: "That's it."
  takes: "Yeah."
  agrees: "Right."
  plain: {task: "I want to order", order: "a large iced americano with an extra shot", service: "to go"}
  wants: {service: to go}
  items: [{product: americano, size: large, temperature: iced, shots: extra shot}]
- line: cafe
  says: "Hi, um, could I do, like, a matcha with oat milk? And a little bit of honey in that."
  answers: {size: "Um, medium, I guess.", service: "I'm gonna take it with me."}
  done: "No, I think I'm good."
  takes: "Yeah, totally."
  changes: ["Wait, sorry, can you make that iced, actually?"]
  agrees: "Yes, amazing, thank you."
  plain: {task: "I want to order", order: "a medium iced matcha latte with oat milk and honey", size: "medium", service: "to go"}
  wants: {service: to go}
  items: [{product: matcha latte, size: medium, temperature: iced, milk: oat milk, extras: [honey]}]
- line: cafe
  says: "Right, I've been sent on the office coffee run. Three large lattes, and one of those is with soya."
  answers: {service: "Takeaway, mate."}
  more: ["A flat white for the boss.", "And chuck in four cookies."]
  done: "That's the lot."
  takes: "Yeah, ta."
  agrees: "Bang on, cheers."
  plain: {task: "I want to order", order: "two large lattes, a large latte with soy milk, a flat white and four chocolate chip cookies", service: "to go"}
  wants: {service: to go}
  items: [{product: latte, size: large, count: "2"}, {product: latte, size: large, milk: soy milk}, {product: flat white}, {product: chocolate chip cookie, count: "4"}]
- line: cafe
  says: "Hello, I would like to place one order for pickup."
  answers: {product: "One chai latte, please.", size: "Big size."}
  more: ["Also one blueberry muffin, and please warm it up."]
  done: "That's all, nothing else."
  takes: "Yes, please."
  agrees: "Correct, correct."
  plain: {task: "I want to order", order: "a large chai latte and a warmed blueberry muffin", product: "chai latte", size: "large", service: "to go"}
  wants: {service: to go}
  items: [{product: chai latte, size: large}, {product: blueberry muffin, served: warmed}]
- line: cafe
  says: "Good morning, for me one cortado and for my daughter a hot chocolate, the small."
  answers: {service: "We drink here, in the cafe."}
  asides: {service: "Sorry, I can pay with card?"}
  done: "No, is everything."
  takes: "Yes, okay."
  agrees: "Yes, very good."
  plain: {task: "I want to order", order: "a cortado and a small hot chocolate", service: "for here"}
  wants: {service: for here}
  items: [{product: cortado}, {product: hot chocolate, size: small}]
- line: cafe
  says: "Well, the doctor has me off the caffeine, God help me, so I'll have a decaf mocha, a medium one."
  answers: {service: "I'll bring it away with me."}
  more: ["And an almond croissant, sure why not."]
  done: "No, you're grand, that's all."
  takes: "Ah, go on."
  changes: ["Ah, do you know what, leave out the croissant, I'm meant to be good."]
  agrees: "That's it now, thanks."
  plain: {task: "I want to order", order: "a medium decaf mocha", service: "to go"}
  wants: {service: to go}
  items: [{product: mocha, size: medium, caffeine: decaf}]
- line: cafe
  says: "Morning, ma'am. I'd like a large coffee with cream and sugar, if you would."
  answers: {service: "I'll have it there."}
  done: "No ma'am, that's all for me."
  takes: "Yes, ma'am."
  agrees: "Yes ma'am, that's right."
  plain: {task: "I want to order", order: "a large drip coffee with cream and sugar", service: "for here"}
  wants: {service: for here}
  items: [{product: drip coffee, size: large, milk: cream, extras: [sugar]}]
- line: cafe
  says: "Hi, can I order a cold brew with vanilla, and then a skinny latte for my wife?"
  answers: {size: ["Large for the cold brew.", "She'll have a small."], service: "We're grabbing them on the way to work, so to go."}
  done: "We're all set."
  takes: "Sure thing."
  agrees: "You got it."
  plain: {task: "I want to order", order: "a large cold brew with vanilla and a small latte with skim milk", service: "to go"}
  wants: {service: to go}
  items: [{product: cold brew, size: large, extras: [vanilla]}, {product: latte, size: small, milk: skim milk}]
# Restaurants
- line: restaurants
  says: "Hi, I'd like to make a reservation at Jade Garden for Friday night."
  answers: {time: "Seven thirty, if you have it.", guests: "There'll be four of us.", name: "Put it under Henderson."}
  picks: "The first one."
  takes: "Yes, please."
  agrees: "That's right, thanks so much."
  plain: {task: "I want to book a table", restaurant: "Jade Garden", date: "March 5th", time: "7:30 pm", guests: "four", name: "Henderson"}
  wants: {restaurant: Jade Garden, date: 2027-03-05, time: "19:30", guests: "4", name: Henderson}
- line: restaurants
  says: "It's our fortieth anniversary on the twentieth, and I'd like to take my wife somewhere French. Push the boat out a bit."
  answers: {area: "Oh, anywhere, we'll get a taxi.", price_range: "Money's no object.", time: "Shall we say eight o'clock?", guests: "Just the pair of us.", name: "Featherstone. That's feather, and then stone."}
  picks: "The first sounds splendid."
  takes: "Yes, that sounds just the ticket."
  agrees: "Quite right, thank you."
  plain: {task: "I want to book a table", food: "French", restaurant: "Silver Spoon", date: "March 20th", time: "8 pm", guests: "two", name: "Featherstone"}
  wants: {restaurant: Silver Spoon, date: 2027-03-20, time: "20:00", guests: "2", name: Featherstone}
- line: restaurants
  says: "Hello, I need a table at Mango Tree for Sunday lunch, for the family."
  answers: {time: "One o'clock, or one thirty also is okay.", guests: "Myself, my wife, our two daughters and my mother.", name: "Raghunathan. R A G H U N A T H A N."}
  picks: "The first one, please."
  takes: "Yes, that is fine."
  agrees: "Yes, absolutely correct."
  plain: {task: "I want to book a table", restaurant: "Mango Tree", date: "March 7th", time: "1 pm", guests: "five", name: "Raghunathan"}
  wants: {restaurant: Mango Tree, date: 2027-03-07, time: ["13:00", "13:30"], guests: "5", name: Raghunathan}
- line: restaurants
  says: "Yo, we're a bunch of broke students looking for someplace to get tacos tomorrow night."
  answers: {area: "Wherever, doesn't matter.", price_range: "Like, as cheap as it gets.", restaurant: "Whichever's the cheap one.", time: "Class gets out at seven, so anytime after that.", guests: "Six of us.", name: "Ramirez."}
  picks: "Let's go with the first one."
  takes: "Yeah, let's do it."
  agrees: "Yup, all good."
  plain: {task: "I want to book a table", food: "Mexican", price_range: "inexpensive", restaurant: "Blue Cactus", date: "March 4th", time: "7:30 pm", guests: "six", name: "Ramirez"}
  wants: {restaurant: Blue Cactus, date: 2027-03-04, time: "19:15..22:00", guests: "6", name: Ramirez}
- line: restaurants
  says: "White Crane, today, twelve thirty, party of three. Name's Brooks."
  answers: {}
  picks: "First."
  takes: "Yes."
  agrees: "Good. Thanks."
  plain: {task: "I want to book a table", restaurant: "White Crane", date: "today", time: "12:30 pm", guests: "three", name: "Brooks"}
  wants: {restaurant: White Crane, date: 2027-03-03, time: "12:30", guests: "3", name: Brooks}
- line: restaurants
  says: "Hello there, would you have a table going at the Rusty Anchor on Paddy's Day, the seventeenth?"
  answers: {time: "Half six in the evening.", guests: "There's eight of us.", name: "It's Gallagher."}
  asides: {guests: "Tell me, do they have a bar there?"}
  picks: "The first one will do."
  takes: "That'd be great."
  changes: ["Sorry now, could you push it back half an hour? The brother's always late."]
  agrees: "That's perfect, good man."
  plain: {task: "I want to book a table", restaurant: "Rusty Anchor", date: "March 17th", time: "7 pm", guests: "eight", name: "Gallagher"}
  wants: {restaurant: Rusty Anchor, date: 2027-03-17, time: "19:00", guests: "8", name: Gallagher}
- line: restaurants
  says: "Good morning, I search a restaurant in the Old Town, Italian or Japanese, for eat with my colleague."
  answers: {food: "Italian or Japanese, both is good.", price_range: "Normal price, in the middle.", date: "Tuesday of the next week.", time: "At seven in the evening.", guests: "We are two.", name: "My name is Novak. N O V A K."}
  picks: "The second one, please."
  takes: "Yes, I like to reserve there."
  agrees: "Yes, it's correct."
  plain: {task: "I want to book a table", food: "Italian", area: "Old Town", price_range: "moderate", restaurant: "Olive Branch", date: "March 9th", time: "7 pm", guests: "two", name: "Novak"}
  wants: {restaurant: [Olive Branch, Bamboo House], date: 2027-03-09, time: "19:00", guests: "2", name: Novak}
- line: restaurants
  says: "Hi, this is Karen Whitaker, I was wondering if I could get a table at the Golden Orchid."
  answers: {date: "Saturday the thirteenth.", time: "Quarter to seven in the evening? Or seven's fine too.", guests: "Three people.", name: "Whitaker, with one T."}
  picks: "The last one, please."
  takes: "That works for us."
  agrees: "Wonderful, yes."
  plain: {task: "I want to book a table", restaurant: "Golden Orchid", date: "March 13th", time: "7 pm", guests: "three", name: "Whitaker"}
  wants: {restaurant: Golden Orchid, date: 2027-03-13, time: ["18:45", "19:00"], guests: "3", name: [Whitaker, Karen Whitaker]}
- line: restaurants
  says: "Hiya, we've a table at Little Venice on Saturday, but the babysitter's let us down. Any chance of doing Sunday instead?"
  bookings: [{task: book, reference: "38407751", slots: {restaurant: Little Venice, date: 2027-03-06, time: "19:00", guests: "2", name: Patterson}}]
  action: changed
  answers: {reference: "Erm, three eight four oh, double seven five one.", change: "Just the day, to Sunday.", date: "This Sunday, the seventh.", time: "Keep it at seven."}
  picks: "The first one."
  takes: "Yes, lovely."
  agrees: "Yes, you're a lifesaver."
  plain: {task: "I want to change my reservation", reference: "38407751", date: "March 7th", time: "7 pm"}
  wants: {restaurant: Little Venice, date: 2027-03-07, time: "19:00", guests: "2", name: Patterson}
- line: restaurants
  says: "I'm awful sorry, we've all come down with the flu and we're not going to make our dinner at the Black Barrel tomorrow."
  bookings: [{task: book, reference: "74125869", slots: {restaurant: Black Barrel, date: 2027-03-04, time: "18:30", guests: "4", name: Dawson}}]
  action: cancelled
  answers: {reference: "Let me get my glasses. Seventy-four, twelve, fifty-eight, sixty-nine."}
  takes: "Yes, please."
  agrees: "Yes, I'm afraid so."
  plain: {task: "I want to cancel my reservation", reference: "74125869"}
  wants: {restaurant: Black Barrel, date: 2027-03-04}
# Clinic
- line: clinic
  says: "Hi, I'm due for my yearly physical and I'd like to get that scheduled."
  answers: {department: "Just my regular doctor.", date: "How about Monday the fifteenth?", time: "Nine thirty would be good.", born: "August ninth, nineteen seventy-eight.", phone: "Four one two, five five five, zero one six three."}
  picks: "The first one, please."
  takes: "Yes, that works."
  agrees: "Yes, that's all right."
  plain: {task: "I need an appointment", department: "general practice", date: "March 15th", time: "9:30 am", born: "August 9th 1978", phone: "412 555 0163"}
  wants: {department: general practice, date: 2027-03-15, time: "09:30", born: 1978-08-09, phone: "4125550163"}
- line: clinic
  says: "Hi, my little boy's been up all night with a cough, he's four. What's the soonest the pediatrician could see him?"
  answers: {date: "Today, if at all possible.", time: "The first you've got.", born: "He was born November second, twenty twenty-two.", phone: "My cell is 724 555 0142."}
  picks: "The earliest one."
  takes: "Yes, we'll be there."
  agrees: "Yes, thank you so much."
  plain: {task: "I need an appointment", department: "pediatrics", date: "today", time: "11 am", born: "November 2nd 2022", phone: "724 555 0142"}
  wants: {department: pediatrics, date: 2027-03-03, time: ["10:00", "11:00"], born: 2022-11-02, phone: "7245550142"}
- line: clinic
  says: "Hello? Yes, my daughter says I've the television on far too loud and I ought to come and have my hearing tested."
  answers: {department: "The ear people, I suppose.", date: "Well, Wednesdays I have my bridge, so it had better be a Friday.", time: "Before lunch, if you would.", born: "The twenty-third of January, nineteen forty-one.", phone: "Four one two, treble five, oh one one nine."}
  picks: "The later one, I think."
  takes: "Yes, I can manage that."
  agrees: "Yes, that's quite correct."
  plain: {task: "I need an appointment", department: "ear nose and throat", date: "Friday March 5th", time: "11 am", born: "January 23rd 1941", phone: "412 555 0119"}
  wants: {department: ear nose and throat, date: [2027-03-05, 2027-03-12], time: ["09:00", "11:00"], born: 1941-01-23, phone: "4125550119"}
- line: clinic
  says: "How's it going, I made a hames of my knee playing football and I'm told I need a bit of physio."
  answers: {date: "Tuesday or Wednesday next week, either one.", time: "I'm on site till four, so it'd have to be after.", born: "Fifth of May, ninety-three.", phone: "It's 878 555 0177."}
  picks: "The first one's grand."
  takes: "That'll do the job."
  agrees: "That's it, sound."
  plain: {task: "I need an appointment", department: "physical therapy", date: "March 9th", time: "5 pm", born: "May 5th 1993", phone: "878 555 0177"}
  wants: {department: physical therapy, date: [2027-03-09, 2027-03-10], time: "17:00", born: 1993-05-05, phone: "8785550177"}
- line: clinic
  says: "Good morning, I want to take an appointment with the eye specialist. My spectacles number has changed, I think."
  answers: {date: "Tomorrow is possible?", time: "Two o'clock in the afternoon.", born: "Seventeenth September, nineteen sixty-nine.", phone: "Four one two, triple five, zero one eight four."}
  picks: "First one, please."
  takes: "Yes, that suits me."
  changes: ["One minute, sorry, can we make it four o'clock instead? Same day."]
  agrees: "Yes, that is correct now."
  plain: {task: "I need an appointment", department: "eye care", date: "March 4th", time: "4 pm", born: "September 17th 1969", phone: "412 555 0184"}
  wants: {department: eye care, date: 2027-03-04, time: "16:00", born: 1969-09-17, phone: "4125550184"}
- line: clinic
  says: "Hello, I need appointment with the gynecologist, only for normal control."
  answers: {date: "Friday, twelve of March.", time: "Ten and half in the morning.", born: "Thirty of June, nineteen eighty-eight.", phone: "My number is 412 555 0135."}
  picks: "The first, please."
  takes: "Yes, is okay for me."
  agrees: "Yes, everything is right."
  plain: {task: "I need an appointment", department: "gynecology", date: "March 12th", time: "10:30 am", born: "June 30th 1988", phone: "412 555 0135"}
  wants: {department: gynecology, date: 2027-03-12, time: "10:30", born: 1988-06-30, phone: "4125550135"}
- line: clinic
  says: "So I've got this wart on my thumb that just won't quit, and I figured it's time somebody looked at it."
  answers: {department: "A dermatologist, I guess.", date: "I'm out of town through the fourteenth, so any day after that.", time: "Afternoons are better.", born: "Two, eleven, eighty-five. February eleventh.", phone: "724 555 0196."}
  asides: {born: "Is there somewhere to park over there?"}
  picks: "Let's do the last one."
  takes: "Sure, sounds good."
  agrees: "Yep, that's me."
  plain: {task: "I need an appointment", department: "dermatology", date: "March 16th", time: "2 pm", born: "February 11th 1985", phone: "724 555 0196"}
  wants: {department: dermatology, date: 2027-03-15..2027-03-31, time: ["14:00", "15:00"], born: 1985-02-11, phone: "7245550196"}
- line: clinic
  says: "GP appointment, please, this Saturday at ten."
  answers: {born: "Third of December, two thousand and one.", phone: "412 555 0150."}
  picks: "The first."
  takes: "Yes."
  agrees: "All correct."
  plain: {task: "I need an appointment", department: "general practice", date: "March 6th", time: "10 am", born: "December 3rd 2001", phone: "412 555 0150"}
  wants: {department: general practice, date: 2027-03-06, time: "10:00", born: 2001-12-03, phone: "4125550150"}
- line: clinic
  says: "Hi, I'm supposed to see the physical therapist Monday but I got called for jury duty. Could we do the same time the following week?"
  bookings: [{task: book, reference: "16628430", slots: {department: physical therapy, date: 2027-03-08, time: "12:00", born: 1964-04-27, phone: "4125550128"}}]
  action: changed
  answers: {born: "April twenty-seventh of sixty-four.", phone: "Area code four one two, five five five, oh one two eight.", reference: "One six six two, eight four three zero.", change: "The date, to Monday the fifteenth.", date: "Monday the fifteenth.", time: "Noon, like before."}
  picks: "The first one."
  takes: "That's fine."
  agrees: "Yes, that's great, appreciate it."
  plain: {task: "I want to reschedule my appointment", born: "April 27th 1964", phone: "412 555 0128", date: "March 15th", time: "12 pm"}
  wants: {department: physical therapy, date: 2027-03-15, time: "12:00", born: 1964-04-27, phone: "4125550128"}
- line: clinic
  says: "Oh hello, the rash has cleared up all by itself, so you can give my appointment tomorrow to somebody else."
  bookings: [{task: book, reference: "82057319", slots: {department: dermatology, date: 2027-03-04, time: "11:00", born: 1956-10-14, phone: "7245550171"}}]
  action: cancelled
  answers: {born: "Fourteenth of October, nineteen fifty-six.", phone: "Seven two four, five five five, oh one seven one.", reference: "Eight two oh five, seven three one nine."}
  takes: "Yes, please."
  agrees: "Yes, do cancel it, thank you."
  plain: {task: "I want to cancel my appointment", born: "October 14th 1956", phone: "724 555 0171"}
  wants: {department: dermatology, date: 2027-03-04}
