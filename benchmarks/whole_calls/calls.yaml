# Flights
- line: flights
  says: "Yes ma'am, I need to get a seat booked from Memphis up to Baltimore on the sixteenth of March."
  answers:
    time: "There used to be a ten forty-five, put me on that."
    passengers: "Nobody but me."
  picks: "The first one you called out."
  takes: "That'll work."
  agrees: "Yes ma'am, you got it."
  plain: {task: "I want to book a flight", origin: "Memphis", destination: "Baltimore", date: "March 16th", time: "10:45 am", passengers: "one"}
  wants: {origin: Memphis, destination: Baltimore, date: 2027-03-16, time: "10:45", passengers: "1", return_date: none}

- line: flights
  says: "Hi, so my uncle's finally giving me his old pickup, only it's sitting in Phoenix, so I need to book a flight out there and I'll drive it home."
  answers:
    origin: "I'm right outside Cleveland."
    date: "Let's say Friday the nineteenth."
    time: "Whichever one costs the least, I've got a lot of gas to buy."
    passengers: "Just the one seat."
  picks: "The cheapest of those."
  takes: "Sold."
  agrees: "Yep, go ahead and book it."
  plain: {task: "I want to book a flight", origin: "Cleveland", destination: "Phoenix", date: "March 19th", time: "6:45 pm", passengers: "one"}
  wants: {origin: Cleveland, destination: Phoenix, date: 2027-03-19, time: "18:45", passengers: "1", return_date: none}

- line: flights
  says: "Good morning. I'd like to book a round trip, Kansas City to San Diego, going out April sixth and home again on the eleventh."
  answers:
    time: "The first flight of the day, we're early risers."
    return_time: "Sometime in the afternoon, but before five."
    passengers: "It'll be my sister-in-law and myself."
  picks: "The earliest one, please."
  takes: "Yes, that suits us."
  agrees: "That's exactly right, thank you."
  plain: {task: "I want to book a flight", origin: "Kansas City", destination: "San Diego", date: "April 6th", time: "7:15 am", passengers: "two", trip: "round trip", return_date: "April 11th", return_time: "2:45 pm"}
  wants: {origin: Kansas City, destination: San Diego, date: 2027-04-06, time: "07:15", passengers: "2", return_date: 2027-04-11, return_time: "14:45"}

- line: flights
  says: "Hello, I am having my passport appointment at the consulate in Houston, so kindly book me one ticket from Indianapolis."
  answers:
    date: "It is on the eleventh of this month, same day I will travel."
    time: "I should be reaching there by ten in the morning, latest."
    passengers: "One only."
  picks: "First one is fine."
  takes: "Yes, please do that one."
  agrees: "Correct, correct. Please go ahead."
  plain: {task: "I want to book a flight", origin: "Indianapolis", destination: "Houston", date: "March 11th", time: "8:15 am", passengers: "one"}
  wants: {origin: Indianapolis, destination: Houston, date: 2027-03-11, time: "08:15", passengers: "1", return_date: none}

- line: flights
  says: "Charlotte to Minneapolis, tomorrow, three seats. Book it for me please."
  answers:
    time: "Two fifteen."
  picks: "First."
  takes: "Fine."
  agrees: "Correct."
  plain: {task: "I want to book a flight", origin: "Charlotte", destination: "Minneapolis", date: "March 4th", time: "2:15 pm", passengers: "three"}
  wants: {origin: Charlotte, destination: Minneapolis, date: 2027-03-04, time: "14:15", passengers: "3", return_date: none}

- line: flights
  says: "Hey there, I'm trying to get our handbell group booked on a flight to Salt Lake City, um, out of Portland."
  answers:
    date: "The twenty-fifth, that's a Thursday."
    time: "Eleven-ish in the morning would be ideal."
    passengers: "We're seven altogether."
  asides: {passengers: "Oh, before that, what's the deal with checked bags?"}
  picks: "Whichever's nearest to eleven."
  takes: "Sure, we'll take that."
  changes: ["Oh shoot, I counted Lorna and she's driving. So one fewer."]
  agrees: "There we go, that's right."
  plain: {task: "I want to book a flight", origin: "Portland", destination: "Salt Lake City", date: "March 25th", time: "11 am", passengers: "six"}
  wants: {origin: Portland, destination: Salt Lake City, date: 2027-03-25, time: "11:00", passengers: "6", return_date: none}

- line: flights
  says: "Hello, excuse my English. I want buy ticket for airplane, to Albuquerque. I start new work there."
  answers:
    origin: "Now I am living in Detroit."
    date: "Next week, any day is possible, only not Monday."
    time: "In the evening is better, after six."
    passengers: "I go with my wife and our son, he has nine years."
  picks: "The first, please."
  takes: "Yes, is good for me."
  agrees: "Yes, all is correct."
  plain: {task: "I want to book a flight", origin: "Detroit", destination: "Albuquerque", date: "March 9th", time: "8:15 pm", passengers: "three"}
  wants: {origin: Detroit, destination: Albuquerque, date: 2027-03-09..2027-03-14, time: "20:15", passengers: "3", return_date: none}

- line: flights
  says: "Oh hello, I wonder if you could book two of us on a flight to New Orleans, please."
  answers:
    origin: "We'll be setting off from Philadelphia."
    date: "Monday the twenty-second of March."
    time: "Seven in the evening, if there is one."
  picks: "The last one you mentioned."
  takes: "Yes, splendid."
  agrees: "Spot on, thanks ever so much."
  plain: {task: "I want to book a flight", origin: "Philadelphia", destination: "New Orleans", date: "March 22nd", time: "7 pm", passengers: "two"}
  wants: {origin: Philadelphia, destination: New Orleans, date: 2027-03-22, time: "19:00", passengers: "2", return_date: none}

- line: flights
  says: "Yeah, hi, I'm booked to Seattle on the fifteenth, but the boat I'm crewing on isn't out of dry dock yet, so I need to move my flight to the eighteenth."
  bookings:
    - {task: book, reference: "60937254", slots: {origin: Nashville, destination: Seattle, date: 2027-03-15, time: "11:15", passengers: "1", flight: "3474", price: "319", total: "319"}}
  action: changed
  answers:
    reference: "Got it here, six zero nine three, seven two five four."
    change: "The day. Make it the eighteenth."
    time: "Same as I had, eleven fifteen."
  picks: "The eleven fifteen."
  takes: "Yeah, that's good."
  agrees: "Yep, switch it over."
  plain: {task: "I want to change my flight", reference: "6 0 9 3 7 2 5 4", date: "March 18th", time: "11:15 am"}
  wants: {origin: Nashville, destination: Seattle, date: 2027-03-18, time: "11:15", passengers: "1", return_date: none}

- line: flights
  says: "Hello dear, we were supposed to go down to Orlando for the orchid show, and now Wendell's been called for jury duty, at his age, so I'm afraid we'll have to call the flight off."
  bookings:
    - {task: book, reference: "27508146", slots: {origin: Pittsburgh, destination: Orlando, date: 2027-03-23, time: "10:00", passengers: "2", flight: "4190", price: "179", total: "358"}}
  action: cancelled
  answers:
    reference: "It's on the back of this envelope. Two seven five, oh eight, one four six."
  takes: "Yes, that's the one."
  agrees: "Yes, cancel it, more's the pity."
  plain: {task: "I want to cancel my flight", reference: "2 7 5 0 8 1 4 6"}
  wants: {origin: Pittsburgh, destination: Orlando, date: 2027-03-23}

# Trains
- line: trains
  says: "Morning, can I book a single from Ashford to Greenwood for this Friday, please?"
  answers:
    time: "The nine minutes past eight, in the morning."
    tickets: "Just the one, ta."
  picks: "The first one."
  takes: "Yeah, that one."
  agrees: "That's it, cheers."
  plain: {task: "I want to book a train ticket", origin: "Ashford", destination: "Greenwood", date: "March 5th", time: "8:09 am", tickets: "one", trip: "one way"}
  wants: {origin: Ashford, destination: Greenwood, date: 2027-03-05, time: "08:09", tickets: "1", return_date: none}

- line: trains
  says: "How're ya, I'm after entering a ferret in the show at Fairview on Saturday, so I'd want to book the train down from Springfield."
  answers:
    time: "I'd need to be in Fairview by half ten at the very latest."
    tickets: "Meself and the young lad."
  picks: "The later one, so."
  takes: "That's grand."
  agrees: "That's it now, good man."
  plain: {task: "I want to book a train ticket", origin: "Springfield", destination: "Fairview", date: "March 6th", time: "9:15 am", tickets: "two"}
  wants: {origin: Springfield, destination: Fairview, date: 2027-03-06, time: ["07:45", "09:15"], tickets: "2", return_date: none}

- line: trains
  says: "Hi, sorry, I'm running, my van's just been towed. Get me on the next train out of Kingston to Lakewood."
  answers:
    date: "Today, now."
    time: "The very next one."
    tickets: "One."
  picks: "The soonest."
  takes: "Yes, yes, that one."
  agrees: "Yes, do it."
  plain: {task: "I want to book a train ticket", origin: "Kingston", destination: "Lakewood", date: "today", time: "10:21 am", tickets: "one"}
  wants: {origin: Kingston, destination: Lakewood, date: 2027-03-03, time: "10:21", tickets: "1", return_date: none}

- line: trains
  says: "Good morning, I should like to reserve three day returns from Riverside to Newport on Sunday the fourteenth. We're going to look at some brasses."
  answers:
    time: "About ten in the morning, I think."
    return_date: "Oh, the same day."
    return_time: "The six o'clock in the evening would get us home for supper."
  picks: "Whichever is closest to the time I said."
  takes: "Yes, that would do admirably."
  agrees: "Quite right, thank you."
  plain: {task: "I want to book train tickets", origin: "Riverside", destination: "Newport", date: "March 14th", time: "9:51 am", tickets: "three", trip: "round trip", return_date: "March 14th", return_time: "6 pm"}
  wants: {origin: Riverside, destination: Newport, date: 2027-03-14, time: ["09:51", "11:21"], tickets: "3", return_date: 2027-03-14, return_time: "18:00"}

- line: trains
  says: "Hi, I'd like to buy four train tickets to Springfield."
  answers:
    origin: "We're getting on at Newport."
    date: "Tuesday, March ninth."
    time: "One in the afternoon."
  picks: "The one o'clock."
  takes: "Sounds good."
  agrees: "Yes, that's all good."
  plain: {task: "I want to book train tickets", origin: "Newport", destination: "Springfield", date: "March 9th", time: "1 pm", tickets: "four"}
  wants: {origin: Newport, destination: Springfield, date: 2027-03-09, time: "13:00", tickets: "4", return_date: none}

- line: trains
  says: "Hello, please, I need to reserve the train from Greenwood until Kingston, for tomorrow. I have the exam for forklift."
  answers:
    time: "Around two in the afternoon."
    tickets: "One person, me."
  asides: {tickets: "Sorry, how much it costs, the ticket?"}
  picks: "I take the first."
  takes: "Okay, I take it."
  changes: ["Ah, no, wait, I am afraid to be late. Better the twelve forty."]
  agrees: "Yes, now is perfect."
  plain: {task: "I want to book a train ticket", origin: "Greenwood", destination: "Kingston", date: "March 4th", time: "12:40 pm", tickets: "one"}
  wants: {origin: Greenwood, destination: Kingston, date: 2027-03-04, time: "12:40", tickets: "1", return_date: none}

- line: trains
  says: "Hiya, we're doing a roller derby thing in Lakewood this Sunday and I need to book us the last train from there to Ashford that night."
  answers:
    time: "The last one you've got."
    tickets: "So there's me, plus four teammates."
  picks: "The latest one."
  takes: "Yeah, go for it."
  agrees: "Brill, yep."
  plain: {task: "I want to book train tickets", origin: "Lakewood", destination: "Ashford", date: "March 7th", time: "9:27 pm", tickets: "five"}
  wants: {origin: Lakewood, destination: Ashford, date: 2027-03-07, time: "21:27", tickets: "5", return_date: none}

- line: trains
  says: "Yes, good morning, I want to do a train booking for my parents. They will be boarding at Fairview."
  answers:
    destination: "They are getting down at Springfield."
    date: "Saturday the twentieth."
    time: "Any time after lunch, but it should leave before four."
    tickets: "Both of them, so two."
  picks: "The second one will be better."
  takes: "Yes, that is convenient."
  agrees: "Yes, please confirm the same."
  plain: {task: "I want to book train tickets", origin: "Fairview", destination: "Springfield", date: "March 20th", time: "3:32 pm", tickets: "two"}
  wants: {origin: Fairview, destination: Springfield, date: 2027-03-20, time: ["14:02", "15:32"], tickets: "2", return_date: none}

- line: trains
  says: "Hi, I've got tickets for next Wednesday, and the piano tuner's now coming that morning, so could you change us to the train two hours later?"
  bookings:
    - {task: reserve, reference: "83164920", slots: {origin: Kingston, destination: Newport, date: 2027-03-10, time: "10:14", tickets: "2"}}
  action: changed
  answers:
    reference: "Eighty-three, sixteen, forty-nine, twenty."
    change: "The time, two hours later than we've got."
    date: "Still Wednesday the tenth."
    time: "That'd be the twelve fourteen."
  picks: "The twelve fourteen."
  takes: "Yes, please."
  agrees: "Lovely, that's the one."
  plain: {task: "I want to change my tickets", reference: "8 3 1 6 4 9 2 0", date: "March 10th", time: "12:14 pm"}
  wants: {origin: Kingston, destination: Newport, date: 2027-03-10, time: "12:14", tickets: "2", return_date: none}

- line: trains
  says: "Need to cancel a train ticket. Reference is five one seven seven three zero six eight."
  bookings:
    - {task: reserve, reference: "51773068", slots: {origin: Ashford, destination: Riverside, date: 2027-03-13, time: "10:39", tickets: "1"}}
  action: cancelled
  answers: {}
  takes: "Yep."
  agrees: "Yep, scrap it."
  plain: {task: "I want to cancel my tickets", reference: "5 1 7 7 3 0 6 8"}
  wants: {origin: Ashford, destination: Riverside, date: 2027-03-13}

# Cafe
- line: cafe
  says: "Hi, could I get a medium americano and a slice of banana bread, please?"
  answers:
    service: "To go, please."
  done: "Nope, that'll do it."
  takes: "Sure."
  agrees: "Yep, that's right."
  plain: {task: "I want to order", order: "a medium americano and a slice of banana bread", size: "medium", service: "to go"}
  wants: {service: to go}
  items:
    - {product: americano, size: medium}
    - {product: slice of banana bread}

- line: cafe
  says: "Hello love, I've got the chimney sweep in and I've no kettle, so can I order two teas, just your ordinary black tea."
  answers:
    size: ["Large, the both of them.", "Large again."]
    service: "I'll nip over and carry them back."
  more: ["And he'd better have a chocolate chip cookie, he's been up there an hour."]
  done: "No, that's my lot."
  takes: "Go on, then."
  agrees: "That's right, pet."
  plain: {task: "I want to order", order: "two large black teas and a chocolate chip cookie", size: "large", service: "to go"}
  wants: {service: to go}
  items:
    - {product: black tea, size: large, count: "2"}
    - {product: chocolate chip cookie}

- line: cafe
  says: "Cortado, decaf, for here."
  answers: {}
  done: "No."
  takes: "Yeah."
  agrees: "Right."
  plain: {task: "I want to order", order: "a decaf cortado", service: "for here"}
  wants: {service: for here}
  items:
    - {product: cortado, caffeine: decaf}

- line: cafe
  says: "Hey, um, can I do like a matcha latte, iced, with the coconut milk?"
  answers:
    size: "Mm, just a small."
    service: "I'm gonna take it with me."
  done: "I think I'm good."
  takes: "Yeah, totally."
  changes: ["Actually, you know what, I've got a three-hour rehearsal, make that a large."]
  agrees: "Perfect, yeah."
  plain: {task: "I want to order", order: "a large iced matcha latte with coconut milk", size: "large", service: "to go"}
  wants: {service: to go}
  items:
    - {product: matcha latte, size: large, temperature: iced, milk: coconut milk}

- line: cafe
  says: "Good morning, I would like to make an order, is possible?"
  answers:
    product: "One cappuccino with the milk of soya, please."
    size: "The middle one."
    service: "I will sit there, in the cafe."
  more: ["Also one croissant, and can you make it warm?"]
  done: "Nothing more, thank you."
  takes: "Yes, please."
  agrees: "Yes, exactly this."
  plain: {task: "I want to order", order: "a medium cappuccino with soy milk and a warmed croissant", product: "a cappuccino with soy milk", size: "medium", service: "for here"}
  wants: {service: for here}
  items:
    - {product: cappuccino, size: medium, milk: soy milk}
    - {product: croissant, served: warmed}

- line: cafe
  says: "Yeah, it's the locksmith's across the street, we're doing inventory. Give me three large drip coffees, one with cream and the other two black."
  answers:
    service: "The kid'll run over and pick them up."
  more: ["Throw in three blueberry muffins too."]
  done: "That's the whole thing."
  takes: "Sure thing."
  agrees: "You got it, boss."
  plain: {task: "I want to order", order: "one large drip coffee with cream, two large drip coffees with no milk, and three blueberry muffins", size: "large", service: "to go"}
  wants: {service: to go}
  items:
    - {product: drip coffee, size: large, milk: cream}
    - {product: drip coffee, size: large, milk: no milk, count: "2"}
    - {product: blueberry muffin, count: "3"}

- line: cafe
  says: "Hello, one chai latte with honey I want to order, and one almond croissant also."
  answers:
    size: "Medium is enough."
    service: "Parcel, please. Takeaway."
  asides: {service: "One thing, can I pay by card there?"}
  done: "That much only."
  takes: "Yes, fine."
  agrees: "Yes, that is correct."
  plain: {task: "I want to order", order: "a medium chai latte with honey and an almond croissant", size: "medium", service: "to go"}
  wants: {service: to go}
  items:
    - {product: chai latte, size: medium, extras: [honey]}
    - {product: almond croissant}

- line: cafe
  says: "Hiya, we're just out of the sea and we're perished. Could I get two medium hot chocolates with whipped cream, please?"
  answers:
    service: "Ah, we'll sit in and thaw out."
  more: ["And a flat white for Dervla, she's still looking for her socks."]
  done: "That's us now, thanks a million."
  takes: "Do, yeah."
  agrees: "That's it exactly."
  plain: {task: "I want to order", order: "two medium hot chocolates with whipped cream and a flat white", size: "medium", service: "for here"}
  wants: {service: for here}
  items:
    - {product: hot chocolate, size: medium, count: "2", extras: [whipped cream]}
    - {product: flat white}

- line: cafe
  says: "Good morning. I'll have a small mocha, please, and a croissant, to have there while they rotate my tires."
  answers:
    service: "I'll have it there."
  done: "No, that's plenty, thank you."
  takes: "Yes, please."
  changes: ["Oh, on second thought leave off the croissant, I did have breakfast."]
  agrees: "Yes, that's it, young man."
  plain: {task: "I want to order", order: "a small mocha", size: "small", service: "for here"}
  wants: {service: for here}
  items:
    - {product: mocha, size: small}

- line: cafe
  says: "Hi there, I'd like to order a large cold brew with caramel for pickup."
  answers: {}
  more: ["Yeah, a small mint tea as well."]
  done: "That's everything, thanks."
  takes: "Okay."
  agrees: "Sounds right."
  plain: {task: "I want to order", order: "a large cold brew with caramel and a small mint tea", service: "to go"}
  wants: {service: to go}
  items:
    - {product: cold brew, size: large, extras: [caramel]}
    - {product: mint tea, size: small}

# Restaurants
- line: restaurants
  says: "Hello, I'd like to book a table at the Golden Orchid for Friday evening, please."
  answers:
    time: "Seven thirty."
    guests: "There'll be four of us."
    name: "It's Pickering."
  picks: "Half past seven, please."
  takes: "Yes, please."
  agrees: "Yes, that's right, thanks."
  plain: {task: "I want to book a table", restaurant: "the Golden Orchid", date: "March 5th", time: "7:30 pm", guests: "four", name: "Pickering"}
  wants: {restaurant: Golden Orchid, date: 2027-03-05, time: "19:30", guests: "4", name: Pickering}

- line: restaurants
  says: "Hi, my roommate just passed her crane operator's test and I wanna book us somewhere for tacos, nothing that's gonna break the bank."
  answers:
    area: "Anywhere's fine, we'll drive."
    restaurant: "Whichever's the cheap one."
    date: "Tonight!"
    time: "Like eight?"
    guests: "Me, her, and her two brothers."
    name: "Put it under Tafoya."
  picks: "Let's do the first one."
  takes: "Yeah, let's do it."
  agrees: "Yep, awesome."
  plain: {task: "I want to book a table", food: "Mexican", price_range: "inexpensive", restaurant: "the Blue Cactus", date: "today", time: "8 pm", guests: "four", name: "Tafoya"}
  wants: {restaurant: Blue Cactus, date: 2027-03-03, time: "20:00", guests: "4", name: Tafoya}

- line: restaurants
  says: "Table for two, Black Barrel, tomorrow at twelve thirty. Name's Stroud."
  answers: {}
  picks: "The first."
  takes: "Yes."
  agrees: "Good."
  plain: {task: "I want to book a table", restaurant: "the Black Barrel", date: "March 4th", time: "12:30 pm", guests: "two", name: "Stroud"}
  wants: {restaurant: Black Barrel, date: 2027-03-04, time: "12:30", guests: "2", name: Stroud}

- line: restaurants
  says: "Good day, I want to reserve a table in the restaurant Rusty Anchor. My old teacher of accordion comes to visit."
  answers:
    date: "On Saturday, thirteen of March."
    time: "At eighteen thirty, half past six."
    guests: "We are three persons."
    name: "Grzelak. I spell you: G, R, Z, E, L, A, K."
  asides: {name: "Excuse me, what is the address of this restaurant?"}
  picks: "The first one, please."
  takes: "Yes, very good."
  agrees: "Yes, everything agrees."
  plain: {task: "I want to book a table", restaurant: "the Rusty Anchor", date: "March 13th", time: "6:30 pm", guests: "three", name: "Grzelak"}
  wants: {restaurant: Rusty Anchor, date: 2027-03-13, time: "18:30", guests: "3", name: Grzelak}

- line: restaurants
  says: "Now, I've been landed with booking the allotment committee's lunch, and they've voted for Chinese, so could you find us a table?"
  answers:
    area: "Old Town, so they can all get the bus."
    price_range: "Oh, I don't think it matters."
    restaurant: "Whichever one's in the Old Town."
    date: "Either Tuesday or Wednesday next week."
    time: "Somewhere between twelve and half past one."
    guests: "Nine, counting me."
    name: "Mrs Thackray."
  picks: "We'll have the first of those."
  takes: "Yes, that'll keep them quiet."
  agrees: "That's all in order, thank you."
  plain: {task: "I want to book a table", food: "Chinese", area: "Old Town", restaurant: "the Paper Lantern", date: "March 9th", time: "12:30 pm", guests: "nine", name: "Thackray"}
  wants: {restaurant: Paper Lantern, date: [2027-03-09, 2027-03-10], time: "12:00..13:30", guests: "9", name: [Thackray, Mrs Thackray]}

- line: restaurants
  says: "Hello, this is Mr Kulkarni speaking. I would like to book at Mango Tree for this Sunday, we are six members."
  answers:
    time: "Eight o'clock at night."
  picks: "Eight o'clock one."
  takes: "Yes, okay."
  changes: ["Actually the children have school next morning. Can you make it one hour earlier?"]
  agrees: "Yes, now it is fine."
  plain: {task: "I want to book a table", restaurant: "the Mango Tree", date: "March 7th", time: "7 pm", guests: "six", name: "Kulkarni"}
  wants: {restaurant: Mango Tree, date: 2027-03-07, time: "19:00", guests: "6", name: [Kulkarni, Mr Kulkarni]}

- line: restaurants
  says: "Hi, we just made the last payment on our mortgage, so I'd like to reserve someplace really upscale. Italian, ideally."
  answers:
    area: "No preference, really."
    restaurant: "The first one you mentioned sounds nice."
    date: "Saturday, March twentieth."
    time: "Seven, seven thirty, either one."
    guests: "Just my husband and me."
    name: "Lindgren."
  picks: "Let's go with the first."
  takes: "Oh, that sounds wonderful, yes."
  agrees: "Yes, that's perfect."
  plain: {task: "I want to book a table", food: "Italian", price_range: "expensive", restaurant: "Little Venice", date: "March 20th", time: "7 pm", guests: "two", name: "Lindgren"}
  wants: {restaurant: [Little Venice, Red Vineyard], date: 2027-03-20, time: "19:00..19:30", guests: "2", name: Lindgren}

- line: restaurants
  says: "Hello there, would you put me down for a table at the Bamboo House, please?"
  answers:
    date: "Thursday the eleventh."
    time: "Half six in the evening."
    guests: "Five of us."
    name: "Hanratty."
  picks: "The half six."
  takes: "I will, yeah."
  agrees: "That's grand, thanks."
  plain: {task: "I want to book a table", restaurant: "the Bamboo House", date: "March 11th", time: "6:30 pm", guests: "five", name: "Hanratty"}
  wants: {restaurant: Bamboo House, date: 2027-03-11, time: "18:30", guests: "5", name: Hanratty}

- line: restaurants
  says: "Hi, I have a reservation at the Silver Spoon on the twelfth, and two more people from the lab have invited themselves, so I need to add them on."
  bookings:
    - {task: book, reference: "39482015", slots: {restaurant: Silver Spoon, date: 2027-03-12, time: "19:00", guests: "5", name: Abernethy}}
  action: changed
  answers:
    reference: "Let me pull it up. Three nine four eight, two zero one five."
    change: "The head count. We were five and now we're seven."
    guests: "That makes seven."
    date: "Same day, the twelfth."
    time: "Still seven p.m."
  picks: "The same time we had."
  takes: "Yes, please."
  agrees: "That's it, appreciate it."
  plain: {task: "I want to change my reservation", reference: "3 9 4 8 2 0 1 5", guests: "seven", date: "March 12th", time: "7 pm"}
  wants: {restaurant: Silver Spoon, date: 2027-03-12, time: "19:00", guests: "7", name: Abernethy}

- line: restaurants
  says: "Ever so sorry, we've a table at the Olive Branch on Saturday, but the ewes have started lambing early and we shan't get away. Can you take it off the book?"
  bookings:
    - {task: book, reference: "74026653", slots: {restaurant: Olive Branch, date: 2027-03-06, time: "20:00", guests: "2", name: Bellis}}
  action: cancelled
  answers:
    reference: "Seven four oh two, double six, five three."
  takes: "That's the one, yes."
  agrees: "Yes please, and sorry to mess you about."
  plain: {task: "I want to cancel my reservation", reference: "7 4 0 2 6 6 5 3"}
  wants: {restaurant: Olive Branch, date: 2027-03-06, name: Bellis}

# Clinic
- line: clinic
  says: "Hi, I'd like to schedule an eye exam, please."
  answers:
    date: "Monday the eighth, if you have it."
    time: "Two in the afternoon."
    born: "October ninth, nineteen eighty-three."
    phone: "Seven two four, five five five, zero one three six."
  picks: "The two o'clock."
  takes: "That works."
  agrees: "Yes, that's all correct."
  plain: {task: "I need an appointment", department: "eye care", date: "March 8th", time: "2 pm", born: "October 9th 1983", phone: "724 555 0136"}
  wants: {department: eye care, date: 2027-03-08, time: "14:00", born: 1983-10-09, phone: "7245550136"}

- line: clinic
  says: "Morning, I've done something to my shoulder hanging wallpaper and it's not shifting, so I'd better book in with the physio."
  answers:
    date: "Any day next week bar Wednesday."
    time: "I don't knock off till half four, so after that."
    born: "Twenty-third of February, seventy-four."
    phone: "Four one two, triple five, oh one seven two."
  picks: "First one'll do."
  takes: "Aye, that'll do."
  agrees: "That's the job, ta."
  plain: {task: "I need an appointment", department: "physical therapy", date: "March 8th", time: "5 pm", born: "February 23rd 1974", phone: "412 555 0172"}
  wants: {department: physical therapy, date: [2027-03-08, 2027-03-09, 2027-03-11, 2027-03-12], time: "17:00", born: 1974-02-23, phone: "4125550172"}

- line: clinic
  says: "Hello, I need appointment for my daughter with doctor of children. The kindergarten asks for her vaccines."
  answers:
    date: "Friday, this Friday."
    time: "In the morning, but not before ten, please."
    born: "She is born the four of August, two thousand twenty-two."
    phone: "My number is eight seven eight, five five five, zero one four nine."
  picks: "The first one is good."
  takes: "Yes, we can come."
  agrees: "Yes, it's right, thank you very much."
  plain: {task: "I need an appointment", department: "pediatrics", date: "March 5th", time: "10 am", born: "August 4th 2022", phone: "878 555 0149"}
  wants: {department: pediatrics, date: 2027-03-05, time: ["10:00", "11:00"], born: 2022-08-04, phone: "8785550149"}

- line: clinic
  says: "Hello? Yes. The fellows at cribbage tell me I keep saying what, so I've promised I'd make an appointment for a hearing test."
  answers:
    department: "The ear doctor."
    date: "Well, Wednesday the seventeenth I've nothing on."
    time: "Eleven o'clock, I'm slow getting started."
    born: "January the thirtieth, nineteen and forty-one."
    phone: "It's area code eight one four, and then five five five, oh one oh seven."
  asides: {born: "Say, is there someplace to park the car?"}
  picks: "The eleven o'clock."
  takes: "That'd be just fine."
  agrees: "Yes sir, that's the size of it."
  plain: {task: "I need an appointment", department: "ear nose and throat", date: "March 17th", time: "11 am", born: "January 30th 1941", phone: "814 555 0107"}
  wants: {department: ear nose and throat, date: 2027-03-17, time: "11:00", born: 1941-01-30, phone: "8145550107"}

- line: clinic
  says: "Hi, I've got a wart on my thumb that's getting in the way of my bowling. Can you book me the soonest thing you have with a dermatologist?"
  answers:
    date: "Whatever's soonest."
    time: "The earliest you've got."
    born: "July seventeenth, ninety-six."
    phone: "412 555 0163."
  picks: "The earliest."
  takes: "I'll take it."
  agrees: "Yep, all good."
  plain: {task: "I need an appointment", department: "dermatology", date: "March 4th", time: "9 am", born: "July 17th 1996", phone: "412 555 0163"}
  wants: {department: dermatology, date: 2027-03-04, time: "09:00", born: 1996-07-17, phone: "4125550163"}

- line: clinic
  says: "Good morning, I would like to fix an appointment with the gynecologist on Monday the fifteenth, just the routine check."
  answers:
    time: "One thirty, in my lunch break."
    born: "Fifth December, nineteen eighty-eight."
    phone: "Seven two four, triple five, zero one nine one."
  picks: "The one thirty, please."
  takes: "Yes, that is fine."
  changes: ["Oh, sorry, the auditors are with us that whole week. Can we keep the same time but one week later?"]
  agrees: "Yes, perfect, thank you so much."
  plain: {task: "I need an appointment", department: "gynecology", date: "March 22nd", time: "1:30 pm", born: "December 5th 1988", phone: "724 555 0191"}
  wants: {department: gynecology, date: 2027-03-22, time: "13:30", born: 1988-12-05, phone: "7245550191"}

- line: clinic
  says: "Yeah, I need to set up a physical with a regular doctor, it's for my school bus license."
  answers:
    date: "Has to be a Saturday. The thirteenth."
    time: "Ten."
    born: "April twenty-sixth, sixty-nine."
    phone: "Four one two, five five five, oh one fifty-eight."
  picks: "The ten o'clock."
  takes: "Okay."
  agrees: "Uh-huh, that's right."
  plain: {task: "I need an appointment", department: "general practice", date: "March 13th", time: "10 am", born: "April 26th 1969", phone: "412 555 0158"}
  wants: {department: general practice, date: 2027-03-13, time: "10:00", born: 1969-04-26, phone: "4125550158"}

- line: clinic
  says: "Hello, could I make an appointment for tomorrow, please?"
  answers:
    department: "Just the GP, it's only to have the cholesterol looked at."
    time: "Would half three be free?"
    born: "The eleventh of November, nineteen fifty-seven."
    phone: "It's eight seven eight, five five five, oh one two four."
  picks: "Half three, please."
  takes: "That's lovely."
  agrees: "It is, yes, God bless."
  plain: {task: "I need an appointment", department: "general practice", date: "March 4th", time: "3:30 pm", born: "November 11th 1957", phone: "878 555 0124"}
  wants: {department: general practice, date: 2027-03-04, time: "15:30", born: 1957-11-11, phone: "8785550124"}

- line: clinic
  says: "Hi, I'm down for physical therapy on Tuesday, but that's the day they're delivering my kiln. Could we move it to the Thursday of that week?"
  bookings:
    - {task: book, reference: "16850432", slots: {department: physical therapy, date: 2027-03-09, time: "12:00", born: 1979-09-14, phone: "4125550145"}}
  action: changed
  answers:
    born: "September fourteenth, nineteen seventy-nine."
    phone: "Four one two, five five five, zero one four five."
    change: "The day, to Thursday the eleventh."
    time: "Noon again, if it's open."
  picks: "The noon one."
  takes: "Great, yes."
  agrees: "Yes, that's a big help."
  plain: {task: "I want to change my appointment", date: "March 11th", time: "12 pm", born: "September 14th 1979", phone: "412 555 0145"}
  wants: {department: physical therapy, date: 2027-03-11, time: "12:00", born: 1979-09-14, phone: "4125550145"}

- line: clinic
  says: "Hiya, I won't be needing my skin appointment after all, turns out it was the new washing powder. Give the slot to someone else."
  bookings:
    - {task: book, reference: "92317586", slots: {department: dermatology, date: 2027-03-16, time: "15:00", born: 2001-05-28, phone: "7245550118"}}
  action: cancelled
  answers:
    born: "Twenty-eighth of May, two thousand and one."
    phone: "Seven two four, five five five, oh double one eight."
  takes: "Yeah, that's mine."
  agrees: "Yeah, get rid, thanks."
  plain: {task: "I want to cancel my appointment", born: "May 28th 2001", phone: "724 555 0118"}
  wants: {department: dermatology, date: 2027-03-16, time: "15:00"}
