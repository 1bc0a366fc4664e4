- line: flights
  says: "Hi there, I need to get myself from Chicago down to Miami on the eleventh"
  answers: {time: "the ten fifteen in the morning, if that's still going", passengers: "it's only me"}
  agrees: "yep, book it"
  plain: {task: "book a flight", origin: "Chicago", destination: "Miami", date: "March 11th", time: "10:15 am", passengers: "one"}
  wants: {origin: Chicago, destination: Miami, date: 2027-03-11, time: "10:15", passengers: "1", return_date: none}
- line: flights
  says: "Good morning, dear. My granddaughter's just had a baby up in Boston and we'd like to fly out and see them"
  answers: {origin: "well, we live just outside Atlanta", date: "the sixteenth of this month, that's a Tuesday", time: "not at the crack of dawn, some time between ten and noon", passengers: "my husband Walter and myself"}
  takes: "that sounds just lovely"
  picks: "the first one you said"
  agrees: "yes dear, that's right"
  plain: {task: "book a flight", origin: "Atlanta", destination: "Boston", date: "March 16th", time: "11:15 am", passengers: "two"}
  wants: {origin: Atlanta, destination: Boston, date: 2027-03-16, time: "11:15", passengers: "2", return_date: none}
- line: flights
  says: "New York to San Francisco, Monday, one seat, whatever costs least"
  answers: {time: "the cheapest, like I said"}
  picks: "cheapest"
  takes: "fine"
  agrees: "correct"
  plain: {task: "book a flight", origin: "New York", destination: "San Francisco", date: "March 8th", time: "10 am", passengers: "one"}
  wants: {origin: New York, destination: San Francisco, date: 2027-03-08, time: "10:00", passengers: "1", return_date: none}
- line: flights
  says: "Hello, I am wanting to book to and fro tickets, Seattle to Dallas, going on eighteenth March and returning on twenty-second"
  answers: {time: "first flight of the morning, please", return_time: "evening one, after six", passengers: "we are three persons"}
  picks: "first one is fine"
  takes: "yes, kindly book that"
  agrees: "yes, all correct, please proceed"
  plain: {task: "book a flight", origin: "Seattle", destination: "Dallas", date: "March 18th", time: "7:45 am", return_date: "March 22nd", return_time: "7 pm", passengers: "three"}
  wants: {origin: Seattle, destination: Dallas, date: 2027-03-18, time: "07:45", return_date: 2027-03-22, return_time: "19:00", passengers: "3"}
- line: flights
  says: "Yeah, so I've got a client lunch in Phoenix this Friday and I'm flying out of Denver"
  answers: {time: "I need to be on the ground by eleven in the morning", passengers: "one"}
  picks: "the earliest"
  takes: "yeah, that works"
  agrees: "all good"
  plain: {task: "book a flight", origin: "Denver", destination: "Phoenix", date: "March 5th", time: "7:30 am", passengers: "one"}
  wants: {origin: Denver, destination: Phoenix, date: 2027-03-05, time: "07:30", passengers: "1", return_date: none}
- line: flights
  says: "Hey y'all, we're taking the kids to Orlando, and I need some plane tickets"
  answers: {origin: "out of Houston", date: "Saturday the twentieth", time: "ten in the morning would be perfect", passengers: "me, my wife and our three boys"}
  asides: {passengers: "now, can we check a bag on that?"}
  agrees: "yes ma'am, that's it"
  plain: {task: "book a flight", origin: "Houston", destination: "Orlando", date: "March 20th", time: "10 am", passengers: "five"}
  wants: {origin: Houston, destination: Orlando, date: 2027-03-20, time: "10:00", passengers: "5", return_date: none}
- line: flights
  says: "Hello, I would like buy a ticket of airplane, please"
  answers: {origin: "I am in Los Angeles", destination: "I go to Chicago", date: "the day two of April", time: "in the afternoon, two forty-five", passengers: "one person only"}
  agrees: "yes, is correct"
  plain: {task: "book a flight", origin: "Los Angeles", destination: "Chicago", date: "April 2nd", time: "2:45 pm", passengers: "one"}
  wants: {origin: Los Angeles, destination: Chicago, date: 2027-04-02, time: "14:45", passengers: "1", return_date: none}
- line: flights
  says: "Hiya, four of us for Vegas from Portland on the twelfth of March, please"
  answers: {time: "we all work till five, so it has to be after that"}
  picks: "the last one"
  takes: "ooh yes, that one"
  changes: ["oh hang on, she's just texted, my cousin's coming too, so one more"]
  agrees: "that's us, yes"
  plain: {task: "book a flight", origin: "Portland", destination: "Las Vegas", date: "March 12th", time: "6:30 pm", passengers: "five"}
  wants: {origin: Portland, destination: Las Vegas, date: 2027-03-12, time: "18:30", passengers: "5", return_date: none}
- line: flights
  bookings: [{task: book, reference: "60935142", slots: {origin: Detroit, destination: Austin, date: 2027-03-09, time: "15:00", passengers: "1", flight: "2251", price: "179", total: "179"}}]
  action: changed
  says: "Hi, my conference got shifted, so I need to move the flight I have with you"
  answers: {reference: "six zero nine three, five one four two", change: "same flight, just on Thursday the eleventh", date: "Thursday the eleventh", time: "three in the afternoon, same as before"}
  takes: "sure"
  agrees: "yes, go ahead and switch it"
  plain: {task: "change my flight", reference: "60935142", date: "March 11th", time: "3 pm"}
  wants: {origin: Detroit, destination: Austin, date: 2027-03-11, time: "15:00", passengers: "1", return_date: none}
- line: flights
  bookings: [{task: book, reference: "27481906", slots: {origin: Boston, destination: Nashville, date: 2027-03-19, time: "10:45", passengers: "2", flight: "1570", price: "169", total: "338"}}]
  action: cancelled
  says: "Ah, hello. The wedding's off, would you believe, so I'll have to cancel our flights to Nashville"
  answers: {reference: "I have it here now, two seven four eight one nine oh six"}
  agrees: "do, yes, thanks"
  plain: {task: "cancel my flight", reference: "27481906"}
  wants: {origin: Boston, destination: Nashville, date: 2027-03-19}

- line: trains
  says: "Morning, could I have a single from Ashford to Greenwood for tomorrow, please"
  answers: {time: "the nine minutes past eight in the morning", tickets: "just the one"}
  takes: "yes please"
  agrees: "lovely, yes"
  plain: {task: "book a ticket", origin: "Ashford", destination: "Greenwood", date: "March 4th", time: "8:09 am", tickets: "one"}
  wants: {origin: Ashford, destination: Greenwood, date: 2027-03-04, time: "08:09", tickets: "1", return_date: none}
- line: trains
  says: "I'm running for it, get me one ticket on the next train from Kingston to Springfield"
  answers: {date: "today, now", time: "the very next one"}
  picks: "the first"
  takes: "yes, that"
  agrees: "yes, yes"
  plain: {task: "book a ticket", origin: "Kingston", destination: "Springfield", date: "today", time: "10:21 am", tickets: "one"}
  wants: {origin: Kingston, destination: Springfield, date: 2027-03-03, time: "10:21", tickets: "1", return_date: none}
- line: trains
  says: "Hello, I've a job interview in Riverside on Tuesday and I'd like to book the train"
  answers: {origin: "Newport's my nearest", time: "I have to be there by half past ten in the morning", tickets: "I'm going on my own"}
  picks: "the latest of those"
  takes: "great, I'll take it"
  agrees: "that's right, thanks"
  plain: {task: "book a ticket", origin: "Newport", destination: "Riverside", date: "March 9th", time: "9 am", tickets: "one"}
  wants: {origin: Newport, destination: Riverside, date: 2027-03-09, time: ["07:00", "08:00", "09:00"], tickets: "1", return_date: none}
- line: trains
  says: "My sister and I fancy a day at the shops on Saturday, so two day returns from Springfield to Newport, please"
  answers: {time: "quarter past nine in the morning", return_time: "we'll head home at six in the evening", return_date: "the same day"}
  takes: "that'll do us"
  agrees: "spot on"
  plain: {task: "book tickets", origin: "Springfield", destination: "Newport", date: "March 6th", time: "9:15 am", return_date: "March 6th", return_time: "6 pm", tickets: "two"}
  wants: {origin: Springfield, destination: Newport, date: 2027-03-06, time: "09:15", return_date: 2027-03-06, return_time: "18:00", tickets: "2"}
- line: trains
  says: "Uh, hi, I'd like to reserve some train tickets"
  answers: {origin: "from Lakewood", destination: "we're headed to Fairview", date: "this Friday", time: "four twenty-seven in the afternoon", tickets: "three, please"}
  takes: "okay"
  agrees: "sounds right"
  plain: {task: "book tickets", origin: "Lakewood", destination: "Fairview", date: "March 5th", time: "4:27 pm", tickets: "three"}
  wants: {origin: Lakewood, destination: Fairview, date: 2027-03-05, time: "16:27", tickets: "3", return_date: none}
- line: trains
  says: "Good day, please book me from Fairview to Lakewood on Monday, I am taking my parents along"
  answers: {time: "somewhere around two in the afternoon", tickets: "myself and both parents"}
  asides: {time: "and what will be the fare?"}
  picks: "the later one is better"
  takes: "that is fine"
  agrees: "yes, perfectly correct"
  plain: {task: "book tickets", origin: "Fairview", destination: "Lakewood", date: "March 8th", time: "2:32 pm", tickets: "three"}
  wants: {origin: Fairview, destination: Lakewood, date: 2027-03-08, time: ["13:32", "14:32"], tickets: "3", return_date: none}
- line: trains
  says: "Can I book one seat, Newport to Kingston, on the tenth at five pm"
  changes: ["actually I'll never get out of the office by then, make it an hour later"]
  takes: "yeah"
  agrees: "that's better, yes"
  plain: {task: "book a ticket", origin: "Newport", destination: "Kingston", date: "March 10th", time: "6 pm", tickets: "one"}
  wants: {origin: Newport, destination: Kingston, date: 2027-03-10, time: "18:00", tickets: "1", return_date: none}
- line: trains
  says: "Hello, I need ticket for come home after concert, tomorrow, from Riverside until Ashford"
  answers: {time: "the last train of the night, please", tickets: "two, for me and my friend"}
  picks: "the last"
  takes: "okay, is good"
  agrees: "yes, thank you"
  plain: {task: "book tickets", origin: "Riverside", destination: "Ashford", date: "March 4th", time: "10:51 pm", tickets: "two"}
  wants: {origin: Riverside, destination: Ashford, date: 2027-03-04, time: "22:51", tickets: "2", return_date: none}
- line: trains
  bookings: [{task: reserve, reference: "81530274", slots: {origin: Newport, destination: Springfield, date: 2027-03-12, time: "11:00", tickets: "2", price: "12", total: "24"}}]
  action: changed
  says: "Howya, I booked two tickets for Friday week and I need to change it to four"
  answers: {reference: "eight one five, three oh two, seven four", change: "there's four of us going now", tickets: "four altogether"}
  agrees: "that's grand"
  plain: {task: "change my booking", reference: "81530274", tickets: "four"}
  wants: {origin: Newport, destination: Springfield, date: 2027-03-12, time: "11:00", tickets: "4", return_date: none}
- line: trains
  bookings: [{task: reserve, reference: "39066218", slots: {origin: Springfield, destination: Newport, date: 2027-03-08, time: "09:15", tickets: "1", price: "12", total: "12"}}]
  action: cancelled
  says: "Oh hello, my son says he'll drive me on Monday, so I shan't be needing my ticket after all"
  answers: {reference: "let me find my glasses, three nine oh double six two one eight"}
  agrees: "yes, if you would"
  plain: {task: "cancel my ticket", reference: "39066218"}
  wants: {origin: Springfield, destination: Newport, date: 2027-03-08}

- line: cafe
  says: "Hey, could I grab a medium cappuccino and a croissant"
  answers: {service: "to go, thanks"}
  done: "nope, that's everything"
  agrees: "yep"
  plain: {task: "I want to order", order: "a medium cappuccino and a croissant", size: "medium", service: "to go"}
  wants: {service: to go}
  items: [{product: cappuccino, size: medium}, {product: croissant}]
- line: cafe
  says: "Can I do a large iced latte with oat milk and just a tiny bit of caramel, I don't like it too sweet"
  answers: {service: "I'll be taking it with me"}
  done: "that's all for me"
  agrees: "perfect"
  plain: {task: "I want to order", order: "a large iced latte with oat milk and light caramel", size: "large", service: "to go"}
  wants: {service: to go}
  items: [{product: latte, size: large, temperature: iced, milk: oat milk, extras: [light caramel]}]
- line: cafe
  says: "Hello love, I'd like a nice cup of tea, please, just the ordinary breakfast kind"
  answers: {size: "only a small one", service: "I'll sit in, it's perishing out"}
  more: ["go on, I'll have a blueberry muffin, and could you warm it for me"]
  done: "no, that's plenty"
  agrees: "that's it, love"
  plain: {task: "I want to order", order: "a small black tea and a warmed blueberry muffin", size: "small", service: "for here"}
  wants: {service: for here}
  items: [{product: black tea, size: small}, {product: blueberry muffin, served: warmed}]
- line: cafe
  says: "Two cortados. Takeaway."
  done: "no"
  agrees: "right"
  plain: {task: "I want to order", order: "two cortados", service: "to go"}
  wants: {service: to go}
  items: [{product: cortado, count: "2"}]
- line: cafe
  says: "Okay, I drew the short straw for the office run, so three medium americanos, and one of those is decaf"
  answers: {service: "they're all going back to the office"}
  more: ["throw in four chocolate chip cookies"]
  done: "I think that's everybody"
  agrees: "you got it"
  plain: {task: "I want to order", order: "two medium americanos, one medium decaf americano and four chocolate chip cookies", size: "medium", service: "to go"}
  wants: {service: to go}
  items: [{product: americano, size: medium, count: "2"}, {product: americano, size: medium, caffeine: decaf}, {product: chocolate chip cookie, count: "4"}]
- line: cafe
  says: "Good morning, one chai latte please, with soya milk"
  answers: {size: "small will do", service: "I will have it there itself"}
  done: "nothing else, thank you"
  changes: ["sorry, can you make that chai a large instead"]
  agrees: "yes, now it is right"
  plain: {task: "I want to order", order: "a large chai latte with soy milk", size: "large", service: "for here"}
  wants: {service: for here}
  items: [{product: chai latte, size: large, milk: soy milk}]
- line: cafe
  says: "Hi, a small hot chocolate for my little girl, go easy on the whipped cream, and a flat white for me"
  answers: {service: "we'll find a table"}
  done: "that's our lot"
  agrees: "yes, brilliant"
  plain: {task: "I want to order", order: "a small hot chocolate with light whipped cream and a flat white", size: "small", service: "for here"}
  wants: {service: for here}
  items: [{product: hot chocolate, size: small, extras: [light whipped cream]}, {product: flat white}]
- line: cafe
  says: "Hello, I want please one green tea and one, how you say, banana bread"
  answers: {size: "the big one", service: "for take away"}
  done: "is all, thank you"
  agrees: "yes, good"
  plain: {task: "I want to order", order: "a large green tea and a slice of banana bread", size: "large", service: "to go"}
  wants: {service: to go}
  items: [{product: green tea, size: large}, {product: slice of banana bread}]
- line: cafe
  says: "I was up half the night with the baby, so give us a large mocha with an extra shot, and an almond croissant"
  answers: {service: "I'll run in and collect it"}
  more: ["ah, do you know what, forget the croissant, I'm meant to be good"]
  done: "that's me sorted"
  agrees: "that's the job, yeah"
  plain: {task: "I want to order", order: "a large mocha with an extra shot", size: "large", service: "to go"}
  wants: {service: to go}
  items: [{product: mocha, size: large, shots: extra shot}]
- line: cafe
  says: "Um, hi, could I get a matcha with almond milk"
  asides: {size: "wait, how much is a large matcha?"}
  answers: {size: "let's just do medium", service: "for here, please"}
  done: "I'm all set"
  agrees: "mm-hm, that's right"
  plain: {task: "I want to order", order: "a medium matcha latte with almond milk", size: "medium", service: "for here"}
  wants: {service: for here}
  items: [{product: matcha latte, size: medium, milk: almond milk}]

- line: restaurants
  says: "Hello, could I book a table at the Jade Garden for Friday evening, please"
  answers: {time: "half past seven", guests: "there'll be four of us", name: "it's Hartley"}
  takes: "yes please"
  agrees: "that's right, thank you"
  plain: {task: "book a table", restaurant: "Jade Garden", date: "March 5th", time: "7:30 pm", guests: "four", name: "Hartley"}
  wants: {restaurant: Jade Garden, date: 2027-03-05, time: "19:30", guests: "4", name: Hartley}
- line: restaurants
  says: "So it's our fortieth anniversary on the thirteenth, and I want to take my wife somewhere French, really push the boat out"
  answers: {area: "anywhere at all", date: "the thirteenth of March", time: "eight in the evening", guests: "just the two of us", name: "Pemberton"}
  picks: "the first one"
  takes: "that sounds just the ticket"
  agrees: "splendid, yes"
  plain: {task: "book a table", food: "French", restaurant: "Silver Spoon", date: "March 13th", time: "8 pm", guests: "two", name: "Pemberton"}
  wants: {restaurant: Silver Spoon, date: 2027-03-13, time: "20:00", guests: "2", name: Pemberton}
- line: restaurants
  says: "Iron Skillet, tomorrow, noon, party of three, name's Dawson"
  takes: "yeah"
  agrees: "yup"
  plain: {task: "book a table", restaurant: "Iron Skillet", date: "March 4th", time: "12 pm", guests: "three", name: "Dawson"}
  wants: {restaurant: Iron Skillet, date: 2027-03-04, time: "12:00", guests: "3", name: Dawson}
- line: restaurants
  says: "Hi, we're a bunch of broke students looking for tacos or something, nothing pricey"
  answers: {area: "don't really care", date: "this Saturday", time: "like seven-ish at night", guests: "me plus six friends", name: "put it under Nguyen, N G U Y E N"}
  picks: "the first one's good"
  takes: "sweet, let's do it"
  agrees: "yeah, totally"
  plain: {task: "book a table", food: "Mexican", price_range: "inexpensive", restaurant: "Blue Cactus", date: "March 6th", time: "7 pm", guests: "seven", name: "Nguyen"}
  wants: {restaurant: Blue Cactus, date: 2027-03-06, time: "18:30..19:30", guests: "7", name: Nguyen}
- line: restaurants
  says: "Hello, I would like to reserve at Mango Tree for Sunday lunch, my in-laws are visiting"
  asides: {guests: "one thing, is there outdoor seating?"}
  answers: {time: "one o'clock", guests: "four adults and two children", name: "Raghunathan, that is R A G H U N A T H A N"}
  picks: "one o'clock"
  takes: "yes please"
  agrees: "yes, that is correct"
  plain: {task: "book a table", restaurant: "Mango Tree", date: "March 7th", time: "1 pm", guests: "six", name: "Raghunathan"}
  wants: {restaurant: Mango Tree, date: 2027-03-07, time: "13:00", guests: "6", name: Raghunathan}
- line: restaurants
  says: "Would you have a table anywhere that does a nice bit of fish, down by the river"
  answers: {price_range: "middle of the road", date: "next week some night, Wednesday or Thursday", time: "half six in the evening", guests: "five of us", name: "Gallagher"}
  picks: "the first one, so"
  takes: "ah, that'd be grand"
  agrees: "it is, yeah"
  plain: {task: "book a table", food: "seafood", area: "Riverside", price_range: "moderate", restaurant: "Rusty Anchor", date: "March 10th", time: "6:30 pm", guests: "five", name: "Gallagher"}
  wants: {restaurant: [Rusty Anchor, Lighthouse], date: 2027-03-10..2027-03-11, time: "18:30", guests: "5", name: Gallagher}
- line: restaurants
  says: "Good morning, is possible a table in the Bamboo House for tonight?"
  answers: {time: "at eight", guests: "we are two", name: "my surname is Moreno"}
  takes: "yes please"
  agrees: "yes, perfect"
  plain: {task: "book a table", restaurant: "Bamboo House", date: "today", time: "8 pm", guests: "two", name: "Moreno"}
  wants: {restaurant: Bamboo House, date: 2027-03-03, time: "20:00", guests: "2", name: Moreno}
- line: restaurants
  says: "Hi, I'm setting up a team dinner, eight people at the Black Barrel on March seventeenth"
  answers: {time: "let's say six pm", name: "Feldman"}
  takes: "sure"
  changes: ["oh shoot, that's Saint Patrick's, can we do the day after"]
  agrees: "great, lock it in"
  plain: {task: "book a table", restaurant: "Black Barrel", date: "March 18th", time: "6 pm", guests: "eight", name: "Feldman"}
  wants: {restaurant: Black Barrel, date: 2027-03-18, time: "18:00", guests: "8", name: Feldman}
- line: restaurants
  bookings: [{task: book, reference: "52704839", slots: {restaurant: Olive Branch, date: 2027-03-06, time: "19:00", guests: "2", name: Sutton}}]
  action: changed
  says: "Hiya, we've got a table on Saturday but the babysitter can't come till later, could we move it?"
  answers: {reference: "five two seven oh four eight three nine", change: "eight o'clock instead of seven", time: "eight in the evening", date: "still Saturday"}
  agrees: "you're a star, yes"
  plain: {task: "change my reservation", reference: "52704839", date: "March 6th", time: "8 pm"}
  wants: {restaurant: Olive Branch, date: 2027-03-06, time: "20:00", guests: "2", name: Sutton}
- line: restaurants
  bookings: [{task: book, reference: "14628750", slots: {restaurant: Golden Orchid, date: 2027-03-04, time: "18:30", guests: "4", name: Bishop}}]
  action: cancelled
  says: "We've all come down with a cold, so I'd better cancel tomorrow's dinner. The confirmation number is 1 4 6 2 8 7 5 0"
  agrees: "yes, sorry about that"
  plain: {task: "cancel my reservation", reference: "14628750"}
  wants: {restaurant: Golden Orchid, date: 2027-03-04}

- line: clinic
  says: "Hi, I'm due for my yearly physical with the family doctor"
  answers: {date: "how about Monday", time: "nine thirty in the morning", born: "August fourth, nineteen seventy-eight", phone: "412 555 0137"}
  takes: "yes"
  agrees: "that's all right, yes"
  plain: {task: "I need an appointment", department: "general practice", date: "March 8th", time: "9:30 am", born: "August 4th 1978", phone: "412 555 0137"}
  wants: {department: general practice, date: 2027-03-08, time: "09:30", born: 1978-08-04, phone: "4125550137"}
- line: clinic
  says: "Hello, my daughter keeps telling me I have the television too loud, so I suppose I'd better come in for a hearing test"
  answers: {department: "the ear people", date: "next week, but not Wednesday, that's my bridge club", time: "after lunch, if you can", born: "the ninth of November, nineteen forty-one", phone: "four one two, five five five, oh one six two"}
  picks: "the earlier one"
  takes: "yes, that will suit"
  agrees: "quite right"
  plain: {task: "I need an appointment", department: "ear nose and throat", date: "March 12th", time: "1 pm", born: "November 9th 1941", phone: "412 555 0162"}
  wants: {department: ear nose and throat, date: 2027-03-12, time: ["13:00", "15:00"], born: 1941-11-09, phone: "4125550162"}
- line: clinic
  says: "Hi, I need to bring my son in to the pediatrician for his shots"
  answers: {date: "Friday would be good", time: "he's in school till three, so four o'clock", born: "he was born January twentieth, twenty twenty-one", phone: "my cell is 724 555 0119"}
  takes: "yes, great"
  agrees: "yes, thanks so much"
  plain: {task: "I need an appointment", department: "pediatrics", date: "March 5th", time: "4 pm", born: "January 20th 2021", phone: "724 555 0119"}
  wants: {department: pediatrics, date: 2027-03-05, time: "16:00", born: 2021-01-20, phone: "7245550119"}
- line: clinic
  says: "Alright, I did my knee in at five-a-side and I need the physio, soonest you've got"
  answers: {date: "today if you can", time: "whatever's first", born: "third of May ninety-four", phone: "412 555 0171"}
  picks: "the first one"
  takes: "yeah, I can make that"
  agrees: "yeah, cheers"
  plain: {task: "I need an appointment", department: "physical therapy", date: "today", time: "12 pm", born: "May 3rd 1994", phone: "412 555 0171"}
  wants: {department: physical therapy, date: 2027-03-03, time: "12:00", born: 1994-05-03, phone: "4125550171"}
- line: clinic
  says: "Good morning, I need to consult an eye doctor, my spectacles number has changed I think"
  answers: {date: "tomorrow itself, if possible", time: "eleven am", born: "twenty-sixth February nineteen sixty-nine", phone: "four one two, triple five, zero one four eight"}
  takes: "yes please"
  agrees: "correct, thank you"
  plain: {task: "I need an appointment", department: "eye care", date: "March 4th", time: "11 am", born: "February 26th 1969", phone: "412 555 0148"}
  wants: {department: eye care, date: 2027-03-04, time: "11:00", born: 1969-02-26, phone: "4125550148"}
- line: clinic
  says: "Hello, I need appointment with gynecologist, for normal control"
  asides: {born: "excuse me, you have parking there?"}
  answers: {date: "fifteen of March", time: "only morning, before ten, after I work", born: "seven of July, nineteen ninety", phone: "878 555 0126"}
  picks: "the first"
  takes: "yes, is okay for me"
  agrees: "yes, everything correct"
  plain: {task: "I need an appointment", department: "gynecology", date: "March 15th", time: "9:30 am", born: "July 7th 1990", phone: "878 555 0126"}
  wants: {department: gynecology, date: 2027-03-15, time: "09:30", born: 1990-07-07, phone: "8785550126"}
- line: clinic
  says: "I've got this wart on my thumb that won't quit, can somebody look at it Tuesday?"
  answers: {department: "the skin doctor, I guess", time: "two in the afternoon", born: "October thirty-first, eighty-five", phone: "412 555 0193"}
  takes: "sure thing"
  changes: ["you know what, Thursday the eleventh is better, same time"]
  agrees: "there you go, yes"
  plain: {task: "I need an appointment", department: "dermatology", date: "March 11th", time: "2 pm", born: "October 31st 1985", phone: "412 555 0193"}
  wants: {department: dermatology, date: 2027-03-11, time: "14:00", born: 1985-10-31, phone: "4125550193"}
- line: clinic
  says: "Could I get in to the GP of a Saturday at all? I'm on the road all week"
  answers: {date: "this Saturday coming", time: "ten would be grand", born: "the seventeenth of April, nineteen seventy-two", phone: "724 555 0154"}
  picks: "ten would be grand"
  takes: "that'll do fine"
  agrees: "that's it exactly"
  plain: {task: "I need an appointment", department: "general practice", date: "March 6th", time: "10 am", born: "April 17th 1972", phone: "724 555 0154"}
  wants: {department: general practice, date: 2027-03-06, time: "10:00", born: 1972-04-17, phone: "7245550154"}
- line: clinic
  bookings: [{task: book, reference: "73015628", slots: {department: physical therapy, date: 2027-03-09, time: "17:00", born: 1988-12-02, phone: "4125550183"}}]
  action: changed
  says: "Hi, they're sending me out of town for work, so I have to reschedule my physical therapy"
  answers: {born: "December second, nineteen eighty-eight", phone: "412 555 0183", reference: "7 3 0 1 5 6 2 8", change: "push it back a week, same time", date: "the sixteenth", time: "five pm again"}
  takes: "that works"
  agrees: "yes, appreciate it"
  plain: {task: "change my appointment", date: "March 16th", time: "5 pm", born: "December 2nd 1988", phone: "412 555 0183"}
  wants: {department: physical therapy, date: 2027-03-16, time: "17:00", born: 1988-12-02, phone: "4125550183"}
- line: clinic
  bookings: [{task: book, reference: "90342716", slots: {department: dermatology, date: 2027-03-11, time: "10:00", born: 1956-09-14, phone: "4125550129"}}]
  action: cancelled
  says: "The rash has cleared up by itself, so you can give my appointment to somebody else"
  answers: {born: "September fourteenth, fifty-six", phone: "it's 412 555 0129", reference: "9 0 3 4 2 7 1 6"}
  agrees: "yes, take it off the books"
  plain: {task: "cancel my appointment", born: "September 14th 1956", phone: "412 555 0129"}
  wants: {department: dermatology, date: 2027-03-11}
