# Flights
- line: flights
  says: "Hi there, I need to get myself from Dallas over to Atlanta on the eleventh."
  answers: {time: "The ten thirty, if y'all still run that one.", passengers: "Only me, ma'am."}
  picks: "Let's do the first one."
  takes: "That'll work."
  agrees: "Yes ma'am, sounds right."
  plain: {task: "I want to book a flight", origin: "Dallas", destination: "Atlanta", date: "March 11th", time: "10:30 am", passengers: "one"}
  wants: {origin: Dallas, destination: Atlanta, date: 2027-03-11, time: "10:30", passengers: "1", return_date: none}
- line: flights
  says: "Good morning. I am wanting to book air tickets for Phoenix, please."
  answers: {origin: "From Seattle only we will be starting.", date: "Nineteenth of this month.", time: "Some evening flight will be better.", passengers: "Myself, my wife and my mother-in-law."}
  picks: "Kindly book the last one."
  takes: "Yes, that is fine for us."
  agrees: "Correct, please go ahead."
  plain: {task: "I want to book a flight", origin: "Seattle", destination: "Phoenix", date: "March 19th", time: "6:30 pm", passengers: "three"}
  wants: {origin: Seattle, destination: Phoenix, date: 2027-03-19, time: "18:30", passengers: "3", return_date: none}
- line: flights
  says: "Hey, so my buddy's bachelor party is in Vegas and I'm kinda broke, what's the cheapest you've got out of Detroit on March twenty-sixth?"
  answers: {time: "Honestly whichever costs the least.", passengers: "Just the one seat."}
  asides: {passengers: "Wait, do I get to bring a bag with that?"}
  picks: "Gimme the cheapest."
  takes: "Sweet, I'll take it."
  agrees: "Yep, lock it in."
  plain: {task: "I want to book a flight", origin: "Detroit", destination: "Las Vegas", date: "March 26th", time: "8 pm", passengers: "one"}
  wants: {origin: Detroit, destination: Las Vegas, date: 2027-03-26, time: "20:00", passengers: "1", return_date: none}
- line: flights
  says: "Denver to Portland, Monday. I have to be on the ground by eleven."
  answers: {time: "Whatever gets me in by eleven in the morning.", passengers: "One."}
  picks: "Earliest."
  takes: "Fine."
  agrees: "Correct."
  plain: {task: "I want to book a flight", origin: "Denver", destination: "Portland", date: "March 8th", time: "7:15 am", passengers: "one"}
  wants: {origin: Denver, destination: Portland, date: 2027-03-08, time: "07:15", passengers: "1", return_date: none}
- line: flights
  says: "Hello, dear. It's our fortieth anniversary and we thought we'd go down to Nashville, out on April the eighth and home again on the twelfth."
  answers: {origin: "Well, Boston's our nearest.", time: "In the morning, but not before nine, we're slow to get going.", passengers: "Just Walter and me.", return_time: "Oh, the middle of the afternoon would be nice."}
  picks: "The first one you said, dear."
  takes: "That would be lovely."
  agrees: "Yes, you've got it all just right."
  plain: {task: "I want to book a round trip flight", origin: "Boston", destination: "Nashville", date: "April 8th", time: "10:45 am", passengers: "two", return_date: "April 12th", return_time: "3:45 pm"}
  wants: {origin: Boston, destination: Nashville, date: 2027-04-08, time: "10:45", passengers: "2", return_date: 2027-04-12, return_time: "15:45"}
- line: flights
  says: "Hi, can I get four seats on the ten a.m. from Houston to Orlando on Saturday the thirteenth?"
  changes: ["Oh shoot, the kids have a soccer game that day. Can we go the day after instead?"]
  picks: "The first one."
  takes: "Sure, that's good."
  agrees: "Yes, perfect, thank you."
  plain: {task: "I want to book a flight", origin: "Houston", destination: "Orlando", date: "March 14th", time: "10 am", passengers: "four"}
  wants: {origin: Houston, destination: Orlando, date: 2027-03-14, time: "10:00", passengers: "4", return_date: none}
- line: flights
  says: "Hello, I'd like to book a flight, please."
  answers: {origin: "I'll be setting off from New York.", destination: "San Francisco, please.", date: "The sixteenth of March.", time: "Ten in the morning, ideally.", passengers: "There'll be two of us."}
  picks: "The first, please."
  takes: "Yes, splendid."
  agrees: "That's quite right, thanks."
  plain: {task: "I want to book a flight", origin: "New York", destination: "San Francisco", date: "March 16th", time: "10 am", passengers: "two"}
  wants: {origin: New York, destination: San Francisco, date: 2027-03-16, time: "10:00", passengers: "2", return_date: none}
- line: flights
  says: "Hello, sorry for my English. I need go to San Diego for visit my sister. I am live in Minneapolis."
  answers: {date: "Next week, but Monday and Tuesday I cannot, I work.", time: "In the afternoon, please.", passengers: "One person, me."}
  picks: "The first is good for me."
  takes: "Okay, is good."
  agrees: "Yes, all is correct."
  plain: {task: "I want to book a flight", origin: "Minneapolis", destination: "San Diego", date: "March 10th", time: "2:45 pm", passengers: "one"}
  wants: {origin: Minneapolis, destination: San Diego, date: 2027-03-10..2027-03-14, time: "14:45", passengers: "1", return_date: none}
- line: flights
  bookings: [{task: book, reference: "60724519", slots: {origin: Chicago, destination: Miami, date: 2027-03-18, time: "06:30", passengers: "2", flight: "1809", price: "209", total: "418"}}]
  action: changed
  says: "Yeah, hi, I'm booked on the crack of dawn flight to Miami and my wife's gonna kill me. Can I switch it to the afternoon?"
  answers: {reference: "It's six oh seven two, four five one nine.", change: "The time, we want the afternoon one.", date: "Same day, the eighteenth.", time: "The two fifteen."}
  picks: "The first one."
  takes: "Yeah, that's way better."
  agrees: "Yep, do it."
  plain: {task: "I need to change my flight", reference: "60724519", date: "March 18th", time: "2:15 pm"}
  wants: {origin: Chicago, destination: Miami, date: 2027-03-18, time: "14:15", passengers: "2", return_date: none}
- line: flights
  bookings: [{task: book, reference: "39150846", slots: {origin: Philadelphia, destination: Austin, date: 2027-03-23, time: "11:15", passengers: "1", flight: "3862", price: "219", total: "219"}}]
  action: cancelled
  says: "Hi, um, the conference I was going to has been called off, so I won't be needing my flight to Austin after all."
  answers: {reference: "Let me see, okay, three nine one five zero eight four six."}
  takes: "Yes, please."
  agrees: "Yes, go ahead and cancel it."
  plain: {task: "I need to cancel my flight", reference: "39150846"}
  wants: {origin: Philadelphia, destination: Austin, date: 2027-03-23}

# Trains
- line: trains
  says: "Morning, one ticket from Newport to Fairview for tomorrow, please."
  answers: {time: "The eight o'clock in the morning."}
  picks: "First one, please."
  takes: "Yes, please."
  agrees: "Spot on, cheers."
  plain: {task: "I want to book a train ticket", origin: "Newport", destination: "Fairview", date: "tomorrow", time: "8 am", tickets: "one"}
  wants: {origin: Newport, destination: Fairview, date: 2027-03-04, time: "08:00", tickets: "1", return_date: none}
- line: trains
  says: "Howya, I'm after missing me lift. Could you put me on the next train from Kingston up to Lakewood?"
  answers: {date: "Today, like, now.", time: "The very next one going.", tickets: "Ah, just meself."}
  picks: "The soonest one."
  takes: "That's grand."
  agrees: "That's it, thanks a million."
  plain: {task: "I want to book a train ticket", origin: "Kingston", destination: "Lakewood", date: "today", time: "10:21 am", tickets: "one"}
  wants: {origin: Kingston, destination: Lakewood, date: 2027-03-03, time: "10:21", tickets: "1", return_date: none}
- line: trains
  says: "Hi, I've got a job interview in Springfield on Tuesday, and I need the train to get me in by half past nine."
  answers: {origin: "Ashford.", time: "I need to arrive by nine thirty in the morning.", tickets: "Just one."}
  asides: {tickets: "How much is that going to set me back?"}
  picks: "The latest of those."
  takes: "Yeah, that works."
  agrees: "Yes, that's right."
  plain: {task: "I want to book a train ticket", origin: "Ashford", destination: "Springfield", date: "March 9th", time: "8:09 am", tickets: "one"}
  wants: {origin: Ashford, destination: Springfield, date: 2027-03-09, time: ["06:09", "07:09", "08:09"], tickets: "1", return_date: none}
- line: trains
  says: "Hello love, I'm taking my two grandsons to Riverside for the day on Saturday, so it's day returns we're after."
  answers: {origin: "We'll get on at Newport.", time: "Nine in the morning would suit.", tickets: "Well, me and the two boys.", return_date: "Same day, love.", return_time: "Round about five, so they're home for their tea."}
  picks: "The first one'll do."
  takes: "Aye, that'll do us."
  agrees: "That's right, love."
  plain: {task: "I want to book return train tickets", origin: "Newport", destination: "Riverside", date: "March 6th", time: "9 am", tickets: "three", return_date: "March 6th", return_time: "5:21 pm"}
  wants: {origin: Newport, destination: Riverside, date: 2027-03-06, time: "09:00", tickets: "3", return_date: 2027-03-06, return_time: ["15:51", "17:21"]}
- line: trains
  says: "I'd like to reserve some seats to Kingston."
  answers: {origin: "Out of Springfield.", date: "Friday the twelfth.", time: "Quarter past two in the afternoon.", tickets: "Two, please."}
  picks: "The first one."
  takes: "Sounds good."
  agrees: "Yes, it is."
  plain: {task: "I want to book train tickets", origin: "Springfield", destination: "Kingston", date: "March 12th", time: "2:15 pm", tickets: "two"}
  wants: {origin: Springfield, destination: Kingston, date: 2027-03-12, time: "14:15", tickets: "2", return_date: none}
- line: trains
  says: "Hiya, can I get three singles, Greenwood to Ashford, this Friday on the six forty in the evening?"
  changes: ["Hang on, Priya's just texted, she's coming as well. So one more."]
  picks: "The first one."
  takes: "Yeah, go on."
  agrees: "Yeah, that's all of us."
  plain: {task: "I want to book train tickets", origin: "Greenwood", destination: "Ashford", date: "March 5th", time: "6:40 pm", tickets: "four"}
  wants: {origin: Greenwood, destination: Ashford, date: 2027-03-05, time: "18:40", tickets: "4", return_date: none}
- line: trains
  says: "Good day. I would like to travel with the train to Newport, we are two persons."
  answers: {origin: "From Lakewood, on Monday.", date: "On Monday, the eighth of March.", time: "I am working until five, so between five and seven in the evening."}
  picks: "I take the later one."
  takes: "Yes, this one I take."
  agrees: "Yes, exactly so."
  plain: {task: "I want to book train tickets", origin: "Lakewood", destination: "Newport", date: "March 8th", time: "6:27 pm", tickets: "two"}
  wants: {origin: Lakewood, destination: Newport, date: 2027-03-08, time: ["17:27", "18:27"], tickets: "2", return_date: none}
- line: trains
  says: "Yeah, I need a ticket, Fairview to Greenwood."
  answers: {date: "The fifteenth.", time: "Noonish.", tickets: "One adult."}
  picks: "Uh, the first."
  takes: "Sure."
  agrees: "Yup."
  plain: {task: "I want to book a train ticket", origin: "Fairview", destination: "Greenwood", date: "March 15th", time: "11:32 am", tickets: "one"}
  wants: {origin: Fairview, destination: Greenwood, date: 2027-03-15, time: ["11:32", "12:32"], tickets: "1", return_date: none}
- line: trains
  bookings: [{task: reserve, reference: "72048163", slots: {origin: Riverside, destination: Newport, date: 2027-03-10, time: "09:51", tickets: "2"}}]
  action: changed
  says: "Hello, I had booked two tickets for the tenth, but the function is postponed, so I need to shift them to the seventeenth."
  answers: {reference: "Seven two zero four, eight one six three.", change: "The date, make it the seventeenth.", date: "Seventeenth March.", time: "Same timing as before."}
  picks: "The first one."
  takes: "Yes, that will do."
  agrees: "Yes, please do that."
  plain: {task: "I need to change my tickets", reference: "72048163", date: "March 17th", time: "9:51 am"}
  wants: {origin: Riverside, destination: Newport, date: 2027-03-17, time: "09:51", tickets: "2", return_date: none}
- line: trains
  bookings: [{task: reserve, reference: "55831902", slots: {origin: Ashford, destination: Lakewood, date: 2027-03-05, time: "16:09", tickets: "1"}}]
  action: cancelled
  says: "Oh hello, my son says he'll drive me on Friday now, bless him, so could you cancel my train ticket?"
  answers: {reference: "I've written it down. Double five, eight three, one nine, oh two."}
  takes: "Yes, please."
  agrees: "Yes, that's the one, thank you."
  plain: {task: "I need to cancel my ticket", reference: "55831902"}
  wants: {origin: Ashford, destination: Lakewood, date: 2027-03-05}

# Cafe
- line: cafe
  says: "Hi, could I do a medium cappuccino and a croissant?"
  answers: {service: "To go, please."}
  done: "Nope, that's everything."
  agrees: "Yep, thanks."
  plain: {task: "I want to place an order", order: "a medium cappuccino and a croissant", size: "medium", service: "to go"}
  wants: {service: to go}
  items: [{product: cappuccino, size: medium}, {product: croissant}]
- line: cafe
  says: "Hey! Can I get a large iced latte with oat milk, and just a tiny bit of caramel, like, go easy on it."
  answers: {service: "I'm gonna grab it on my way to class."}
  done: "That's it for me!"
  agrees: "Yes, amazing."
  plain: {task: "I want to place an order", order: "a large iced latte with oat milk and light caramel", size: "large", service: "to go"}
  wants: {service: to go}
  items: [{product: latte, size: large, temperature: iced, milk: oat milk, extras: [light caramel]}]
- line: cafe
  says: "Good morning. My friend Maureen and I are popping in after the library, and we'd like two breakfast teas, please."
  answers: {size: "Oh, small is plenty for us.", service: "We'll be sitting in, thank you."}
  more: ["And a slice of your banana bread, we'll share it."]
  done: "No, we'd better stop there."
  agrees: "That's lovely, yes."
  plain: {task: "I want to place an order", order: "two small black teas and a slice of banana bread", size: "small", service: "for here"}
  wants: {service: for here}
  items: [{product: black tea, size: small, count: "2"}, {product: slice of banana bread}]
- line: cafe
  says: "Large drip, black. To go."
  done: "No."
  agrees: "Right."
  plain: {task: "I want to place an order", order: "a large drip coffee with no milk", size: "large", service: "to go"}
  wants: {service: to go}
  items: [{product: drip coffee, size: large, milk: no milk}]
- line: cafe
  says: "Hi, I've drawn the short straw for the office run. So that's two flat whites to start with."
  answers: {service: "Takeaway, please."}
  more: ["Then Dan wants a large americano, decaf.", "And chuck in three cookies, would you?"]
  done: "I think that's the lot."
  agrees: "Yep, you've got it."
  plain: {task: "I want to place an order", order: "two flat whites, a large decaf americano and three chocolate chip cookies", size: "large", service: "to go"}
  wants: {service: to go}
  items: [{product: flat white, count: "2"}, {product: americano, size: large, caffeine: decaf}, {product: chocolate chip cookie, count: "3"}]
- line: cafe
  says: "Yeah, can I have a small mocha and a blueberry muffin, heated up?"
  answers: {service: "For here."}
  done: "That'll do it."
  changes: ["You know what, it's been a long week, make the mocha a large."]
  agrees: "There we go, yes."
  plain: {task: "I want to place an order", order: "a large mocha and a warmed blueberry muffin", size: "large", service: "for here"}
  wants: {service: for here}
  items: [{product: mocha, size: large}, {product: blueberry muffin, served: warmed}]
- line: cafe
  says: "Hello, I want please one hot chocolate for my daughter, with the whipped cream on top."
  answers: {size: "The small, she is only six years.", service: "We take away."}
  more: ["And for me one espresso."]
  done: "No, nothing more, thank you."
  agrees: "Yes, is right."
  plain: {task: "I want to place an order", order: "a small hot chocolate with whipped cream and an espresso", size: "small", service: "to go"}
  wants: {service: to go}
  items: [{product: hot chocolate, size: small, extras: [whipped cream]}, {product: espresso}]
- line: cafe
  says: "Hello there, I'd like to put in an order for collection."
  answers: {product: "A chai latte with soya milk, please.", size: "Medium, I think."}
  asides: {size: "What sizes do you do?"}
  done: "No, just that, thanks."
  agrees: "Yes, that's it."
  plain: {task: "I want to place an order", order: "a medium chai latte with soy milk", product: "chai latte", size: "medium", service: "to go"}
  wants: {service: to go}
  items: [{product: chai latte, size: medium, milk: soy milk}]
- line: cafe
  says: "Um, could I get a matcha, no wait, sorry, a cold brew. A medium cold brew with vanilla."
  answers: {service: "I'll have it there, I've got my laptop."}
  more: ["Oh, and an almond croissant."]
  done: "I'm all set."
  agrees: "Mm-hm, that's right."
  plain: {task: "I want to place an order", order: "a medium cold brew with vanilla and an almond croissant", size: "medium", service: "for here"}
  wants: {service: for here}
  items: [{product: cold brew, size: medium, extras: [vanilla]}, {product: almond croissant}]
- line: cafe
  says: "How's it going? I'll take two medium lattes, one skinny for herself and one with an extra shot for me."
  answers: {service: "We'll bring them with us, thanks."}
  done: "No, you're grand, that's all."
  agrees: "That's the job."
  plain: {task: "I want to place an order", order: "a medium latte with skim milk and a medium latte with an extra shot", size: "medium", service: "to go"}
  wants: {service: to go}
  items: [{product: latte, size: medium, milk: skim milk}, {product: latte, size: medium, shots: extra shot}]

# Restaurants
- line: restaurants
  says: "Hi, I'd like a table at the Jade Garden this Friday at seven, please."
  answers: {guests: "Four of us.", name: "It's Henderson."}
  picks: "The first one."
  takes: "Yes, please."
  agrees: "That's right, thanks."
  plain: {task: "I want to book a table", restaurant: "Jade Garden", date: "March 5th", time: "7 pm", guests: "four", name: "Henderson"}
  wants: {restaurant: Jade Garden, date: 2027-03-05, time: "19:00", guests: "4", name: Henderson}
- line: restaurants
  says: "So I'm, uh, planning to propose on Saturday, and I want somewhere really fancy. She loves French food."
  answers: {area: "Anywhere's fine.", restaurant: "Whichever French one you've got.", date: "This Saturday.", time: "Let's say eight.", guests: "Just her and me.", name: "Delgado."}
  picks: "The first one."
  takes: "Yes, that sounds perfect."
  agrees: "Yes. Wish me luck."
  plain: {task: "I want to book a table", food: "French", price_range: "expensive", restaurant: "Silver Spoon", date: "March 6th", time: "8 pm", guests: "two", name: "Delgado"}
  wants: {restaurant: Silver Spoon, date: 2027-03-06, time: "20:00", guests: "2", name: Delgado}
- line: restaurants
  says: "Hello, could you fit us in at the Rusty Anchor on the eighteenth, at all?"
  answers: {time: "Half seven, say.", guests: "There's myself, my husband and his two sisters.", name: "Geraghty. That's G, E, R, A, G, H, T, Y."}
  asides: {time: "Do they have live music there?"}
  picks: "The first one, so."
  takes: "That'd be great."
  agrees: "That's perfect, thanks very much."
  plain: {task: "I want to book a table", restaurant: "Rusty Anchor", date: "March 18th", time: "7:30 pm", guests: "four", name: "Geraghty"}
  wants: {restaurant: Rusty Anchor, date: 2027-03-18, time: "19:30", guests: "4", name: Geraghty}
- line: restaurants
  says: "Hey, we're a bunch of students looking for somewhere cheap to eat in Midtown tonight."
  answers: {food: "Anything except Mexican, we had that yesterday.", restaurant: "Any of them that isn't Mexican.", date: "Tonight.", time: "Like six thirty?", guests: "Seven.", name: "Put it under Kim."}
  picks: "Let's go with the first one."
  takes: "Yeah, cool."
  agrees: "Yep, all good."
  plain: {task: "I want to book a table", food: "Italian", area: "Midtown", price_range: "inexpensive", restaurant: "Brick Oven", date: "today", time: "6:30 pm", guests: "seven", name: "Kim"}
  wants: {restaurant: [Brick Oven, Iron Skillet], date: 2027-03-03, time: "18:30", guests: "7", name: Kim}
- line: restaurants
  says: "Patel here. Lunch for three at the White Crane tomorrow, twelve thirty."
  answers: {name: "Patel."}
  changes: ["Actually, push that back half an hour, my meeting will overrun."]
  picks: "The first."
  takes: "Fine."
  agrees: "Good. Thank you."
  plain: {task: "I want to book a table", restaurant: "White Crane", date: "tomorrow", time: "1 pm", guests: "three", name: "Patel"}
  wants: {restaurant: White Crane, date: 2027-03-04, time: "13:00", guests: "3", name: Patel}
- line: restaurants
  says: "Good morning, I'd like to make a dinner reservation."
  answers: {food: "We were thinking of the Olive Branch.", restaurant: "The Olive Branch.", date: "Wednesday, March tenth.", time: "Six o'clock.", guests: "Party of five.", name: "The last name is Brooks."}
  picks: "The first one."
  takes: "Yes, please."
  agrees: "That's correct."
  plain: {task: "I want to book a table", restaurant: "Olive Branch", date: "March 10th", time: "6 pm", guests: "five", name: "Brooks"}
  wants: {restaurant: Olive Branch, date: 2027-03-10, time: "18:00", guests: "5", name: Brooks}
- line: restaurants
  says: "Alright, me and the lads fancy a curry, somewhere down by the river if there is one."
  answers: {price_range: "Not fussed, mate.", restaurant: "The curry house by the river.", date: "Either the twelfth or the thirteenth, doesn't matter which.", time: "Some time between seven and nine at night.", guests: "Six all told.", name: "Whitaker, one T."}
  picks: "Go for the last one."
  takes: "Yeah, sound."
  agrees: "Bang on."
  plain: {task: "I want to book a table", food: "Indian", area: "Riverside", restaurant: "Mango Tree", date: "March 12th", time: "8 pm", guests: "six", name: "Whitaker"}
  wants: {restaurant: Mango Tree, date: 2027-03-12..2027-03-13, time: "19:00..21:00", guests: "6", name: Whitaker}
- line: restaurants
  says: "Hello, I like to reserve a table in Thai restaurant for Sunday, is possible?"
  answers: {area: "Any place is okay.", price_range: "Normal price.", restaurant: "The Thai one, please.", time: "At one, for the lunch.", guests: "We are three.", name: "Novak. N, O, V, A, K."}
  picks: "The first, please."
  takes: "Yes, I would like."
  agrees: "Yes, very good."
  plain: {task: "I want to book a table", food: "Thai", restaurant: "Golden Orchid", date: "March 7th", time: "1 pm", guests: "three", name: "Novak"}
  wants: {restaurant: Golden Orchid, date: 2027-03-07, time: "13:00", guests: "3", name: Novak}
- line: restaurants
  bookings: [{task: book, reference: "81467230", slots: {restaurant: Black Barrel, date: 2027-03-13, time: "19:00", guests: "6", name: Lawson}}]
  action: changed
  says: "Hi, I've got a table for six at the Black Barrel on the thirteenth, only my aunt and uncle have decided to come too."
  answers: {reference: "Eight one four, six seven two, three zero.", change: "We'll be two more than we were.", guests: "That makes eight.", date: "Still the thirteenth.", time: "Still seven."}
  picks: "The first one."
  takes: "Yes, please."
  agrees: "Yes, that's great."
  plain: {task: "I need to change my reservation", reference: "81467230", guests: "eight", date: "March 13th", time: "7 pm"}
  wants: {restaurant: Black Barrel, date: 2027-03-13, time: "19:00", guests: "8", name: Lawson}
- line: restaurants
  bookings: [{task: book, reference: "24905718", slots: {restaurant: Little Venice, date: 2027-03-04, time: "20:00", guests: "2", name: Ashby}}]
  action: cancelled
  says: "I'm terribly sorry, our babysitter's let us down, so we shall have to give up our table tomorrow night."
  answers: {reference: "Yes, it's two four nine oh, five seven one eight."}
  takes: "Yes, I'm afraid so."
  agrees: "Yes, please, and do apologise to them."
  plain: {task: "I need to cancel my reservation", reference: "24905718"}
  wants: {restaurant: Little Venice, date: 2027-03-04, name: Ashby}

# Clinic
- line: clinic
  says: "Hi, I'm due for my annual physical and I'd like to get that scheduled."
  answers: {department: "Just my primary care doctor.", date: "How about Thursday the eleventh?", time: "Nine thirty.", born: "August fourth, nineteen seventy-nine.", phone: "Four one two, five five five, zero one three six."}
  picks: "The first one."
  takes: "Yes, that works."
  agrees: "Yes, that's all right."
  plain: {task: "I need an appointment", department: "general practice", date: "March 11th", time: "9:30 am", born: "August 4th 1979", phone: "412 555 0136"}
  wants: {department: general practice, date: 2027-03-11, time: "09:30", born: 1979-08-04, phone: "4125550136"}
- line: clinic
  says: "Hi, my little boy needs his booster shots, could we see the pediatrician on Monday?"
  answers: {time: "He's at preschool till two thirty, so after that.", born: "His is November ninth, twenty twenty-two.", phone: "My cell is 724 555 0152."}
  picks: "The later one, please."
  takes: "Okay, great."
  agrees: "Yes, you got it."
  plain: {task: "I need an appointment", department: "pediatrics", date: "March 8th", time: "4 pm", born: "November 9th 2022", phone: "724 555 0152"}
  wants: {department: pediatrics, date: 2027-03-08, time: ["15:00", "16:00"], born: 2022-11-09, phone: "7245550152"}
- line: clinic
  says: "Hello? Yes, my daughter's been on at me to ring. She says I have the television up too loud and I ought to get my hearing looked at."
  answers: {department: "Whoever does the ears.", date: "Any day next week except Wednesday, that's my bowls.", time: "I'm better in the mornings.", born: "The twenty-third of February, nineteen forty-one.", phone: "Now then, it's four one two, five five five, oh one seven four."}
  picks: "I'll have the second one."
  takes: "Yes, that'll be all right."
  agrees: "Yes, that's me."
  plain: {task: "I need an appointment", department: "ear nose and throat", date: "March 12th", time: "11 am", born: "February 23rd 1941", phone: "412 555 0174"}
  wants: {department: ear nose and throat, date: 2027-03-12, time: ["09:00", "11:00"], born: 1941-02-23, phone: "4125550174"}
- line: clinic
  says: "Hey, I tweaked my knee playing pickleball. What's the soonest I can get in with physical therapy?"
  answers: {date: "As soon as you can, today even.", time: "First opening you have.", born: "Five, seventeen, eighty-eight.", phone: "878 555 0119."}
  picks: "The earliest."
  takes: "Yeah, I can make that."
  agrees: "Yep, see you then."
  plain: {task: "I need an appointment", department: "physical therapy", date: "today", time: "12 pm", born: "May 17th 1988", phone: "878 555 0119"}
  wants: {department: physical therapy, date: 2027-03-03, time: "12:00", born: 1988-05-17, phone: "8785550119"}
- line: clinic
  says: "Good morning, I want to take an appointment with the eye specialist. My spectacles number has changed, I think."
  answers: {date: "Monday the fifteenth, if possible.", time: "Two p.m.", born: "Thirtieth September, nineteen sixty-eight.", phone: "Four one two, triple five, zero one six one."}
  asides: {born: "One thing, is parking available there?"}
  picks: "First one is fine."
  takes: "Yes, fine."
  agrees: "Yes, absolutely correct."
  plain: {task: "I need an appointment", department: "eye care", date: "March 15th", time: "2 pm", born: "September 30th 1968", phone: "412 555 0161"}
  wants: {department: eye care, date: 2027-03-15, time: "14:00", born: 1968-09-30, phone: "4125550161"}
- line: clinic
  says: "Hi, can I book in with gynecology for Friday the nineteenth at ten thirty?"
  answers: {born: "January twelfth, ninety-three.", phone: "It's 412 555 0147."}
  changes: ["Ugh, sorry, I just saw I'm teaching that morning. Could it be one thirty instead?"]
  picks: "The first one."
  takes: "Sure."
  agrees: "Yes, that's better, thanks."
  plain: {task: "I need an appointment", department: "gynecology", date: "March 19th", time: "1:30 pm", born: "January 12th 1993", phone: "412 555 0147"}
  wants: {department: gynecology, date: 2027-03-19, time: "13:30", born: 1993-01-12, phone: "4125550147"}
- line: clinic
  says: "Hello, I have some red spots on the arms, is itching since two weeks. I need a doctor of the skin."
  answers: {department: "For the skin, dermatologist.", date: "Tomorrow is possible?", time: "Eleven in the morning.", born: "Six of July, two thousand one.", phone: "Seven two four, five five five, zero one eight three."}
  picks: "The first, please."
  takes: "Yes, okay."
  agrees: "Yes, it's correct, thank you."
  plain: {task: "I need an appointment", department: "dermatology", date: "tomorrow", time: "11 am", born: "July 6th 2001", phone: "724 555 0183"}
  wants: {department: dermatology, date: 2027-03-04, time: "11:00", born: 2001-07-06, phone: "7245550183"}
- line: clinic
  says: "I need an appointment, please."
  answers: {department: "Just the GP, it's about my cholesterol.", date: "It'd have to be a Saturday, I'm on the road all week.", time: "Ten's good.", born: "Second of December, seventy-two.", phone: "412 555 0128."}
  picks: "The first one."
  takes: "That'll do."
  agrees: "Yeah, that's fine."
  plain: {task: "I need an appointment", department: "general practice", date: "March 6th", time: "10 am", born: "December 2nd 1972", phone: "412 555 0128"}
  wants: {department: general practice, date: [2027-03-06, 2027-03-13], time: "10:00", born: 1972-12-02, phone: "4125550128"}
- line: clinic
  bookings: [{task: book, reference: "17392645", slots: {department: dermatology, date: 2027-03-09, time: "15:00", born: 1957-04-21, phone: "4125550193"}}]
  action: changed
  says: "Hello, I'm down to see the dermatologist on Tuesday, but I've been called for jury duty. Could we move it to the week after?"
  answers: {born: "April twenty-first, fifty-seven.", phone: "Four one two, five five five, oh one nine three.", change: "The day. Tuesday the sixteenth, if you can.", date: "Tuesday the sixteenth.", time: "Three o'clock again would be fine."}
  picks: "The last one."
  takes: "Yes, that's fine."
  agrees: "Yes, thank you so much."
  plain: {task: "I need to reschedule my appointment", date: "March 16th", time: "3 pm", born: "April 21st 1957", phone: "412 555 0193"}
  wants: {department: dermatology, date: [2027-03-16, 2027-03-18], time: "15:00", born: 1957-04-21, phone: "4125550193"}
- line: clinic
  bookings: [{task: book, reference: "90614283", slots: {department: physical therapy, date: 2027-03-05, time: "17:00", born: 1984-10-15, phone: "7245550165"}}]
  action: cancelled
  says: "Hiya, the shoulder's right as rain again, so you can give my Friday physio slot to someone else."
  answers: {born: "Fifteenth of October, eighty-four.", phone: "724 555 0165."}
  takes: "Yes, please."
  agrees: "Yeah, cancel it, thanks."
  plain: {task: "I need to cancel my appointment", born: "October 15th 1984", phone: "724 555 0165"}
  wants: {department: physical therapy, date: 2027-03-05, born: 1984-10-15}
