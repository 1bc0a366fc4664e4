# Fifty callers, ten for each line. It is Wednesday 2027-03-03, 10:00.

# Flights

- line: flights
  says: "Hey, how you doing, I need to get a seat from Pittsburgh down to Nashville on the eleventh."
  answers:
    time: "Ten thirty in the morning, if you still run that one."
    passengers: "It's only me going."
  picks: "Whichever's first is fine."
  takes: "Yep, that one."
  agrees: "Yep, you got it."
  plain: {task: "I want to book a flight", origin: "Pittsburgh", destination: "Nashville", date: "March 11th", time: "10:30 am", passengers: "one"}
  wants: {origin: Pittsburgh, destination: Nashville, date: 2027-03-11, time: "10:30", passengers: "1", return_date: none}

- line: flights
  says: "Hello, dear. My late husband's brother is being given some sort of medal out in Phoenix, and I've said I'll go, so I suppose I'd better book a plane."
  answers:
    origin: "Well, I live in Stillwater, so it'd be Minneapolis."
    date: "The ceremony's on the twentieth, so let's say Thursday the eighteenth."
    time: "Nothing before ten, I'm slow to get going, but I do want to be there before dark, by five o'clock say."
    passengers: "Myself and my neighbor, she's coming along to keep an eye on me."
  picks: "I think the first one you said."
  takes: "Oh, that would do very well."
  agrees: "Yes, that's all as it should be, thank you."
  plain: {task: "I want to book a flight", origin: "Minneapolis", destination: "Phoenix", date: "March 18th", time: "11:15 am", passengers: "two"}
  wants: {origin: Minneapolis, destination: Phoenix, date: 2027-03-18, time: ["11:15", "14:00"], passengers: "2", return_date: none}

- line: flights
  says: "Yeah, so my twins made the jump rope nationals, God help me, and I gotta book us Detroit to Orlando on April eighth, whatever costs the least."
  answers:
    time: "Honestly I don't care, just the cheapest."
    passengers: "The two girls, me, and their coach."
  asides: {passengers: "Wait, do we get to check a bag?"}
  picks: "The cheapest one."
  takes: "Sold."
  agrees: "That's it, go ahead."
  plain: {task: "I want to book a flight", origin: "Detroit", destination: "Orlando", date: "April 8th", time: "2:15 pm", passengers: "four"}
  wants: {origin: Detroit, destination: Orlando, date: 2027-04-08, time: "14:15", passengers: "4", return_date: none}

- line: flights
  says: "Hi, I'd like to set up a round trip, Portland to Albuquerque, out on the sixteenth and home again that Friday."
  answers:
    time: "Going down, the first flight of the day."
    return_time: "I'm installing a kiln until noon, so mid-afternoon would be good."
    passengers: "One."
  picks: "Let's do the earliest of those."
  takes: "Sure, that works."
  agrees: "Sounds right to me."
  plain: {task: "I want to book a round trip flight", origin: "Portland", destination: "Albuquerque", date: "March 16th", time: "7:15 am", return_date: "March 19th", return_time: "2:45 pm", passengers: "one"}
  wants: {origin: Portland, destination: Albuquerque, date: 2027-03-16, time: "07:15", return_date: 2027-03-19, return_time: "14:45", passengers: "1"}

- line: flights
  says: "Good morning, I am wanting one ticket to Philadelphia for coming Monday. I am having my visa stamping paperwork there, so I must reach by one pm latest."
  answers:
    origin: "From Houston itself."
    time: "Any flight is okay so long as it is landing before one pm."
  picks: "Kindly book the first one."
  takes: "Yes yes, that is fine."
  agrees: "Correct, please proceed."
  plain: {task: "I want to book a flight", origin: "Houston", destination: "Philadelphia", date: "March 8th", time: "8 am", passengers: "one"}
  wants: {origin: Houston, destination: Philadelphia, date: 2027-03-08, time: "08:00", passengers: "1", return_date: none}

- line: flights
  says: "Two seats, Charlotte to Austin, March twenty-third, the seven p.m."
  picks: "The last one."
  takes: "Fine."
  changes: ["Hang on, load-in got moved up. Make it a day earlier, same flight."]
  agrees: "Good. Book it."
  plain: {task: "I want to book a flight", origin: "Charlotte", destination: "Austin", date: "March 22nd", time: "7 pm", passengers: "two"}
  wants: {origin: Charlotte, destination: Austin, date: 2027-03-22, time: "19:00", passengers: "2", return_date: none}

- line: flights
  says: "Hello, please, I want buy ticket for the airplane to San Diego."
  answers:
    origin: "I am in Salt Lake City."
    date: "Is the day twenty-six of March."
    time: "In the afternoon, please, three and a half, something like this."
    passengers: "We are three persons."
  picks: "The first, please."
  takes: "Yes, is good for me."
  agrees: "Yes, all is correct, thank you very much."
  plain: {task: "I want to book a flight", origin: "Salt Lake City", destination: "San Diego", date: "March 26th", time: "3:30 pm", passengers: "three"}
  wants: {origin: Salt Lake City, destination: San Diego, date: 2027-03-26, time: "15:30", passengers: "3", return_date: none}

- line: flights
  says: "Hiya, we're over from Leeds and stopping in Atlanta, and we fancied flying across to New Orleans. Could you book us something next week? One way, we're driving on from there."
  answers:
    date: "Any day next week bar the Monday, really."
    time: "Late morning, ideally. Half elevenish."
    passengers: "Just the pair of us."
  picks: "We'll have the first one, ta."
  takes: "Yeah, go on, that'll do us."
  agrees: "Spot on, cheers."
  plain: {task: "I want to book a flight", origin: "Atlanta", destination: "New Orleans", date: "March 9th", time: "11:30 am", passengers: "two"}
  wants: {origin: Atlanta, destination: New Orleans, date: 2027-03-09..2027-03-14, time: "11:30", passengers: "2", return_date: none}

- line: flights
  says: "Hi, I'm on your six thirty a.m. to Seattle on the twelfth, and I just got put on the overnight shift, so I need to switch to the evening flight that same day."
  bookings:
    - {task: book, reference: "73059182", slots: {origin: Dallas, destination: Seattle, date: 2027-03-12, time: "06:30", passengers: "1", flight: "2109", price: "259", total: "259"}}
  action: changed
  answers:
    reference: "Let me pull it up. Seven three zero five, nine one eight two."
    change: "The time. I need the evening one."
    time: "The one in the evening, seven or so."
  picks: "The latest one."
  takes: "Yes, perfect."
  agrees: "Yes, please switch it."
  plain: {task: "I want to change my flight", reference: "7 3 0 5 9 1 8 2", date: "March 12th", time: "7 pm"}
  wants: {origin: Dallas, destination: Seattle, date: 2027-03-12, time: "19:00", passengers: "1", return_date: none}

- line: flights
  says: "Yes, hello, the coin show I was flying up to Washington for has been called off, so I won't be needing the flight. Can you take me off it?"
  bookings:
    - {task: book, reference: "26640895", slots: {origin: Miami, destination: Washington, date: 2027-03-19, time: "11:15", passengers: "1", flight: "3230", price: "169", total: "169"}}
  action: cancelled
  answers:
    reference: "I wrote it on the envelope here. Two, double six, four, oh, eight, nine, five."
  takes: "That's the one."
  agrees: "Yes, go ahead and cancel."
  plain: {task: "I want to cancel my flight", reference: "2 6 6 4 0 8 9 5"}
  wants: {origin: Miami, destination: Washington, date: 2027-03-19}

# Trains

- line: trains
  says: "Morning, could I get a single from Ashford to Greenwood for tomorrow, please?"
  answers:
    time: "The nine minutes past eight, in the morning."
    tickets: "Just the one."
  picks: "The first one, please."
  takes: "Yes, please."
  agrees: "That's right, thanks."
  plain: {task: "I want to reserve train tickets", origin: "Ashford", destination: "Greenwood", date: "tomorrow", time: "8:09 am", tickets: "one"}
  wants: {origin: Ashford, destination: Greenwood, date: 2027-03-04, time: "08:09", tickets: "1", return_date: none}

- line: trains
  says: "Howya, I'm after buying a secondhand van off a fella in Kingston and I've to collect it on Saturday, so would you book me a seat down there?"
  answers:
    origin: "Lakewood, that's the nearest to me."
    time: "He's gone at noon, so I'd want to be in by half eleven at the very latest."
    tickets: "Ah, just meself."
  picks: "Sure give me the last of those."
  takes: "That's grand."
  agrees: "That's it, good man."
  plain: {task: "I want to reserve train tickets", origin: "Lakewood", destination: "Kingston", date: "Saturday March 6th", time: "9:27 am", tickets: "one"}
  wants: {origin: Lakewood, destination: Kingston, date: 2027-03-06, time: ["07:57", "09:27"], tickets: "1", return_date: none}

- line: trains
  says: "Locked out of my car, long story. Put me on the next train out of Fairview to Newport."
  answers:
    date: "Today. Now."
    time: "Soon as possible."
    tickets: "One."
  picks: "The soonest."
  takes: "Yeah, that."
  agrees: "Yes, yes, go."
  plain: {task: "I want to reserve train tickets", origin: "Fairview", destination: "Newport", date: "today", time: "10:03 am", tickets: "one"}
  wants: {origin: Fairview, destination: Newport, date: 2027-03-03, time: "10:03", tickets: "1", return_date: none}

- line: trains
  says: "Good morning. I should like to book day returns from Newport to Springfield on Tuesday the ninth. We're bell ringers, you see, and they've let us have a go at the tower there."
  answers:
    time: "The nine o'clock in the morning, I think."
    return_time: "Oh, somewhere between four and five in the afternoon."
    tickets: "There are five of them, and me, so six."
  picks: "The first would suit us."
  takes: "Splendid, yes."
  agrees: "Quite right, thank you."
  plain: {task: "I want to reserve round trip train tickets", origin: "Newport", destination: "Springfield", date: "March 9th", time: "9 am", return_date: "March 9th", return_time: "4:15 pm", tickets: "six"}
  wants: {origin: Newport, destination: Springfield, date: 2027-03-09, time: "09:00", return_date: 2027-03-09, return_time: "16:15", tickets: "6"}

- line: trains
  says: "Hi, um, can I reserve two tickets to Lakewood for this Sunday?"
  answers:
    origin: "We'd be getting on at Kingston."
    time: "Like, around two in the afternoon?"
  asides: {time: "Oh, and are we allowed to bring bikes on?"}
  picks: "Um, the closest one to two."
  takes: "Yeah, that's good."
  agrees: "Yeah, that's everything."
  plain: {task: "I want to reserve train tickets", origin: "Kingston", destination: "Lakewood", date: "Sunday March 7th", time: "1:51 pm", tickets: "two"}
  wants: {origin: Kingston, destination: Lakewood, date: 2027-03-07, time: ["13:51", "15:21"], tickets: "2", return_date: none}

- line: trains
  says: "Hello, I need to make reservation of the train. From Riverside until Ashford, on Friday."
  answers:
    time: "I finish in the laundry at five, so after five thirty, but before of seven."
    tickets: "Two, for me and my cousin."
  picks: "The more early one."
  takes: "Okay, yes, I take it."
  changes: ["Ah, sorry, her boyfriend he comes also. One ticket more, please."]
  agrees: "Yes, now is right."
  plain: {task: "I want to reserve train tickets", origin: "Riverside", destination: "Ashford", date: "Friday March 5th", time: "5:51 pm", tickets: "three"}
  wants: {origin: Riverside, destination: Ashford, date: 2027-03-05, time: ["17:51", "18:51"], tickets: "3", return_date: none}

- line: trains
  says: "Hi there, I'd like to book the train from Springfield to Fairview, please."
  answers:
    date: "Monday the fifteenth."
    time: "Quarter past one in the afternoon."
    tickets: "Two adults."
  picks: "I'll take the first."
  takes: "That's fine."
  agrees: "All correct."
  plain: {task: "I want to reserve train tickets", origin: "Springfield", destination: "Fairview", date: "March 15th", time: "1:15 pm", tickets: "two"}
  wants: {origin: Springfield, destination: Fairview, date: 2027-03-15, time: "13:15", tickets: "2", return_date: none}

- line: trains
  says: "So I'm calling bingo at the lodge in Greenwood on Sunday the fourteenth and it always runs over. Can you hold me a seat on the last train home to Newport that night?"
  answers:
    origin: "From Greenwood, where the lodge is."
    time: "Whatever the very last one is."
    tickets: "Nobody but me."
  picks: "The latest you've got."
  takes: "Well, if that's the last, that's the one."
  agrees: "You bet."
  plain: {task: "I want to reserve train tickets", origin: "Greenwood", destination: "Newport", date: "March 14th", time: "9:40 pm", tickets: "one"}
  wants: {origin: Greenwood, destination: Newport, date: 2027-03-14, time: "21:40", tickets: "1", return_date: none}

- line: trains
  says: "Hello, I have booked two tickets for Friday the twelfth, but my citizenship class got shifted. Can you please prepone the booking to Thursday the eleventh, same timing?"
  bookings:
    - {task: reserve, reference: "59170426", slots: {origin: Ashford, destination: Riverside, date: 2027-03-12, time: "16:09", tickets: "2", price: "8", total: "16"}}
  action: changed
  answers:
    reference: "Number is five nine one seven zero four two six."
    change: "Only the date, make it Thursday the eleventh."
    time: "Same as before, four oh nine pm."
  picks: "First one only."
  takes: "Yes, that will do."
  agrees: "Yes, perfect, thank you so much."
  plain: {task: "I want to change my train tickets", reference: "5 9 1 7 0 4 2 6", date: "March 11th", time: "4:09 pm"}
  wants: {origin: Ashford, destination: Riverside, date: 2027-03-11, time: "16:09", tickets: "2", return_date: none}

- line: trains
  says: "Hi, I need to cancel some tickets for Saturday, our ferret's having surgery. The confirmation is eight one four four, three seven zero nine."
  bookings:
    - {task: reserve, reference: "81443709", slots: {origin: Newport, destination: Lakewood, date: 2027-03-06, time: "10:30", tickets: "3", price: "12", total: "36"}}
  action: cancelled
  takes: "Yes, those."
  agrees: "Yes, all three, cancel them."
  plain: {task: "I want to cancel my train tickets", reference: "8 1 4 4 3 7 0 9"}
  wants: {origin: Newport, destination: Lakewood, date: 2027-03-06}

# Cafe

- line: cafe
  says: "Hi, could I get a medium americano and a slice of the banana bread?"
  answers:
    service: "To go, thanks."
  done: "Nope, that's everything."
  takes: "Yes."
  agrees: "That's it."
  plain: {task: "I want to place an order", order: "a medium americano and a slice of banana bread", size: "medium", service: "to go"}
  wants: {service: to go}
  items:
    - {product: americano, size: medium}
    - {product: slice of banana bread}

- line: cafe
  says: "Hello, love, I've just come out of the chiropodist's and I'm gasping for a cup of tea. Ordinary breakfast tea, with a drop of milk in."
  answers:
    size: "Oh, only a small, I'd never finish a big one."
    service: "I'll be sitting down with it, if there's a chair."
  more: ["Go on, I'll have a croissant too, and could you warm it through for me?"]
  done: "No, that's plenty for me."
  takes: "Yes, lovely."
  agrees: "That's right, my love."
  plain: {task: "I want to place an order", order: "a small black tea with whole milk and a warmed croissant", size: "small", service: "for here"}
  wants: {service: for here}
  items:
    - {product: black tea, size: small, milk: whole milk}
    - {product: croissant, served: warmed}

- line: cafe
  says: "Yeah, it's the roofing crew across the street. We need four large drip coffees, two of them black and two with cream."
  answers:
    service: "I'm sending the kid over to pick them up."
  more: ["Throw in four chocolate chip cookies."]
  done: "That'll do it."
  takes: "Yeah."
  agrees: "You got it, boss."
  plain: {task: "I want to place an order", order: "two large drip coffees with no milk, two large drip coffees with cream and four chocolate chip cookies", size: "large", service: "to go"}
  wants: {service: to go}
  items:
    - {product: drip coffee, size: large, milk: no milk, count: "2"}
    - {product: drip coffee, size: large, milk: cream, count: "2"}
    - {product: chocolate chip cookie, count: "4"}

- line: cafe
  says: "Hiii, can I do an iced matcha with coconut milk and, like, a little bit of vanilla?"
  answers:
    size: "Mm, medium."
    service: "To go, please."
  done: "No, I'm good."
  takes: "Yeah, totally."
  changes: ["Actually, you know what, I've got my thesis defense at noon, make it a large."]
  agrees: "Perfect, thank you!"
  plain: {task: "I want to place an order", order: "a large iced matcha latte with coconut milk and light vanilla", size: "large", service: "to go"}
  wants: {service: to go}
  items:
    - {product: matcha latte, size: large, temperature: iced, milk: coconut milk, extras: [light vanilla]}

- line: cafe
  says: "Cortado. Takeaway."
  done: "No."
  takes: "Yes."
  agrees: "Right."
  plain: {task: "I want to place an order", order: "a cortado", service: "to go"}
  wants: {service: to go}
  items:
    - {product: cortado}

- line: cafe
  says: "Good morning, I would like please one cappuccino, and for my son one hot chocolate with the whipped cream."
  answers:
    size: ["For the cappuccino, the medium.", "Small, he has only five years."]
    service: "We drink it there, at the table."
  asides: {service: "Excuse me, you have wifi in the cafe?"}
  done: "No, nothing more, thank you."
  takes: "Yes, please."
  agrees: "Yes, exactly so."
  plain: {task: "I want to place an order", order: "a medium cappuccino and a small hot chocolate with whipped cream", service: "for here"}
  wants: {service: for here}
  items:
    - {product: cappuccino, size: medium}
    - {product: hot chocolate, size: small, extras: [whipped cream]}

- line: cafe
  says: "Morning! I'd normally be on the flat whites, but I've lost my voice nearly, umpiring, so I'll have a large mint tea with honey."
  answers:
    service: "I'll take it with me."
  more: ["And a blueberry muffin, why not."]
  done: "That's the lot, thanks."
  takes: "Yes, thanks."
  agrees: "Yep, bang on."
  plain: {task: "I want to place an order", order: "a large mint tea with honey and a blueberry muffin", size: "large", service: "to go"}
  wants: {service: to go}
  items:
    - {product: mint tea, size: large, extras: [honey]}
    - {product: blueberry muffin}

- line: cafe
  says: "Hello, can you keep ready two medium chai lattes and two almond croissants? I'll come and collect in ten minutes."
  answers:
    service: "Parcel, I mean takeaway."
  done: "That's all, nothing else."
  takes: "Yes, fine."
  changes: ["One small change, make it just one almond croissant. My colleague is saying he's fasting."]
  agrees: "Yes, correct now."
  plain: {task: "I want to place an order", order: "two medium chai lattes and one almond croissant", size: "medium", service: "to go"}
  wants: {service: to go}
  items:
    - {product: chai latte, size: medium, count: "2"}
    - {product: almond croissant}

- line: cafe
  says: "Hi, I'd like to order a small decaf latte with skim milk, please."
  answers:
    service: "For here."
  done: "That's all, thank you."
  takes: "Yes, please."
  agrees: "Yes, that's correct."
  plain: {task: "I want to place an order", order: "a small decaf latte with skim milk", size: "small", service: "for here"}
  wants: {service: for here}
  items:
    - {product: latte, size: small, caffeine: decaf, milk: skim milk}

- line: cafe
  says: "Hey, so I lost a bet at the tattoo shop and I'm buying. Lemme get a large cold brew with caramel, and a, uh, what was it, a medium mocha with soy."
  answers:
    service: "I'm carrying them back to the shop."
  more: ["Oh, and a double espresso for me.", "Hold on, she's yelling. Okay, she wants that mocha iced."]
  done: "We're done, before they think of anything else."
  takes: "Yeah, man."
  agrees: "Nailed it."
  plain: {task: "I want to place an order", order: "a large cold brew with caramel, a medium iced mocha with soy milk and a double espresso", service: "to go"}
  wants: {service: to go}
  items:
    - {product: cold brew, size: large, extras: [caramel]}
    - {product: mocha, size: medium, milk: soy milk, temperature: iced}
    - {product: espresso, shots: double shot}

# Restaurants

- line: restaurants
  says: "Hi, I'd like to reserve a table at the Jade Garden for this Friday."
  answers:
    time: "Six thirty in the evening."
    guests: "There'll be four of us."
    name: "It's Pruitt."
  picks: "The first one."
  takes: "Yes, please."
  agrees: "Yes, that's right."
  plain: {task: "I want to book a table", restaurant: "Jade Garden", date: "Friday March 5th", time: "6:30 pm", guests: "four", name: "Pruitt"}
  wants: {restaurant: Jade Garden, date: 2027-03-05, time: "18:30", guests: "4", name: Pruitt}

- line: restaurants
  says: "Well, we made the last payment on the mortgage yesterday, thirty years, so I want to book someplace really fancy for seafood."
  answers:
    area: "Anywhere, we've got the car."
    date: "Saturday the thirteenth."
    time: "Anytime between seven and eight in the evening."
    guests: "My wife and me, and her sister and her sister's husband."
    name: "Vanterpool. V, A, N, T, E, R, P, O, O, L."
  picks: "Let's go with the first."
  takes: "That sounds like just the ticket."
  agrees: "Yes sir, that's it."
  plain: {task: "I want to book a table", food: "seafood", price_range: "expensive", restaurant: "Lighthouse", date: "March 13th", time: "7:30 pm", guests: "four", name: "Vanterpool"}
  wants: {restaurant: Lighthouse, date: 2027-03-13, time: "19:00..20:00", guests: "4", name: Vanterpool}

- line: restaurants
  says: "Hello there, would you have a table at the Rusty Anchor tomorrow night? There's a few of us coming in for the folk music."
  answers:
    time: "Say a quarter to eight."
    guests: "We'll be seven, all told."
    name: "Geoghegan. I'll spell it, nobody gets it. G, E, O, G, H, E, G, A, N."
  picks: "The first one is grand."
  takes: "We would, yeah."
  agrees: "That's the job, thanks a million."
  plain: {task: "I want to book a table", restaurant: "Rusty Anchor", date: "tomorrow", time: "7:45 pm", guests: "seven", name: "G E O G H E G A N"}
  wants: {restaurant: Rusty Anchor, date: 2027-03-04, time: "19:45", guests: "7", name: Geoghegan}

- line: restaurants
  says: "Bamboo House, today, twelve thirty, three people, name's Kessler."
  picks: "First."
  takes: "Yes."
  changes: ["No, push it half an hour later, the deposition's running long."]
  agrees: "Correct."
  plain: {task: "I want to book a table", restaurant: "Bamboo House", date: "today", time: "1 pm", guests: "three", name: "Kessler"}
  wants: {restaurant: Bamboo House, date: 2027-03-03, time: "13:00", guests: "3", name: Kessler}

- line: restaurants
  says: "Hi, um, I need to book somewhere for our quiz team. We're all students, so it's got to be cheap, and somewhere in Midtown."
  answers:
    food: "Anything except Mexican, we did that last time."
    restaurant: "Oh, I don't know any. Just not the Mexican one."
    date: "Tuesday the ninth."
    time: "Eightish, in the evening."
    guests: "Half a dozen."
    name: "Put it under Thackeray."
  picks: "Erm, the first one, I guess."
  takes: "Yeah, that sounds all right."
  agrees: "Yep, brilliant."
  plain: {task: "I want to book a table", food: "Italian", area: "Midtown", price_range: "inexpensive", restaurant: "Brick Oven", date: "March 9th", time: "8 pm", guests: "six", name: "Thackeray"}
  wants: {restaurant: [Brick Oven, Iron Skillet], date: 2027-03-09, time: "19:45..20:15", guests: "6", name: Thackeray}

- line: restaurants
  says: "Good morning, I wish to book a table in Mango Tree for Sunday lunch. It is my granddaughter's first rice ceremony in the morning, so afterwards we will all come."
  answers:
    date: "This Sunday, the seventh."
    time: "One thirty."
    guests: "Eight adults and two children."
    name: "Myself Mr. Sengupta."
  asides: {name: "One thing, what is the address exactly?"}
  picks: "The first one is okay."
  takes: "Yes, please do."
  agrees: "Absolutely correct."
  plain: {task: "I want to book a table", restaurant: "Mango Tree", date: "Sunday March 7th", time: "1:30 pm", guests: "ten", name: "Sengupta"}
  wants: {restaurant: Mango Tree, date: 2027-03-07, time: "13:30", guests: "10", name: Sengupta}

- line: restaurants
  says: "Hello. I like to reserve a table in Thai restaurant, for two person."
  answers:
    area: "Any place is okay."
    price_range: "Price is no problem."
    date: "March eighteen."
    time: "Seven o'clock, evening."
    name: "My family name is Horvat."
  picks: "Number one, please."
  takes: "Yes, I want this one."
  agrees: "Yes, it's right. Thank you."
  plain: {task: "I want to book a table", food: "Thai", restaurant: "Golden Orchid", date: "March 18th", time: "7 pm", guests: "two", name: "Horvat"}
  wants: {restaurant: Golden Orchid, date: 2027-03-18, time: "19:00", guests: "2", name: Horvat}

- line: restaurants
  says: "Hi, hon, I'm trying to get a table at the Olive Branch for our old switchboard girls, we get together once a year. A weekday next week, but not Wednesday."
  answers:
    date: "Any weekday next week, so long as it isn't Wednesday."
    time: "Noon. None of us drives after dark anymore."
    guests: "We're down to five now."
    name: "Loudermilk, just like it sounds."
  picks: "Oh, the first one's fine."
  takes: "That would be just fine."
  agrees: "That's right, hon, thank you."
  plain: {task: "I want to book a table", restaurant: "Olive Branch", date: "Monday March 8th", time: "12 noon", guests: "five", name: "Loudermilk"}
  wants: {restaurant: Olive Branch, date: [2027-03-08, 2027-03-09, 2027-03-11, 2027-03-12], time: "12:00", guests: "5", name: Loudermilk}

- line: restaurants
  says: "Hi, I've got a table booked at the Desert Rose on the twentieth, and two of my dive buddies have invited themselves along, so I need to add two more."
  bookings:
    - {task: book, reference: "34928051", slots: {restaurant: Desert Rose, date: 2027-03-20, time: "19:00", guests: "3", name: Whitlock}}
  action: changed
  answers:
    reference: "Thirty-four, ninety-two, eighty, fifty-one."
    change: "The number of people. We were three, now we're five."
    guests: "Five altogether."
  picks: "The first one."
  takes: "Yes, that's it."
  agrees: "Great, yes."
  plain: {task: "I want to change my reservation", reference: "3 4 9 2 8 0 5 1", guests: "five"}
  wants: {restaurant: Desert Rose, date: 2027-03-20, time: "19:00", guests: "5", name: Whitlock}

- line: restaurants
  says: "I'm terribly sorry, but we shall have to give up our table at the Silver Spoon on Friday. The kitchen ceiling's come down and we've men in."
  bookings:
    - {task: book, reference: "90261743", slots: {restaurant: Silver Spoon, date: 2027-03-05, time: "20:00", guests: "2", name: Ormerod}}
  action: cancelled
  answers:
    reference: "Now then. Nine, nought, two, six, one, seven, four, three."
  takes: "Yes, that's ours."
  agrees: "Yes, I'm afraid so."
  plain: {task: "I want to cancel my reservation", reference: "9 0 2 6 1 7 4 3"}
  wants: {restaurant: Silver Spoon, date: 2027-03-05, name: Ormerod}

# Clinic

- line: clinic
  says: "Hi, I need to schedule an eye exam, please."
  answers:
    date: "Thursday the eleventh."
    time: "Two in the afternoon."
    born: "October ninth, nineteen eighty-four."
    phone: "Seven two four, five five five, zero one three six."
  picks: "The first one."
  takes: "That works."
  agrees: "Yes, that's all right."
  plain: {task: "I need an appointment", department: "eye care", date: "March 11th", time: "2 pm", born: "October 9th 1984", phone: "724 555 0136"}
  wants: {department: eye care, date: 2027-03-11, time: "14:00", born: 1984-10-09, phone: "7245550136"}

- line: clinic
  says: "Yeah, I tune pianos for a living and my shoulder's been stiff for about a month now, so I'd like to get in with the physical therapist sometime next week."
  answers:
    date: "Next week, Tuesday or Thursday would be best."
    time: "I'm with customers till four, so after that."
    born: "Two, seventeen, sixty-nine."
    phone: "Best one's my cell, 412 555 0174."
  picks: "I'll take the first of those."
  takes: "Yeah, I can make that."
  agrees: "Yep, all good."
  plain: {task: "I need an appointment", department: "physical therapy", date: "Tuesday March 9th", time: "5 pm", born: "February 17th 1969", phone: "412 555 0174"}
  wants: {department: physical therapy, date: [2027-03-09, 2027-03-11], time: "17:00", born: 1969-02-17, phone: "4125550174"}

- line: clinic
  says: "Hi, sorry, I've got a toddler on my hip. He's behind on his shots and daycare's on my case, can I get him in with the pediatrician, soonest you have?"
  answers:
    date: "Today if you can, whatever's soonest."
    time: "The very first opening."
    born: "His? November twenty-third, twenty twenty-four."
    phone: "878 555 0152. No, buddy, put that down."
  picks: "The earliest."
  takes: "Yes, we'll be there."
  agrees: "Yes, great, thank you."
  plain: {task: "I need an appointment", department: "pediatrics", date: "today", time: "11 am", born: "November 23rd 2024", phone: "878 555 0152"}
  wants: {department: pediatrics, date: 2027-03-03, time: "11:00", born: 2024-11-23, phone: "8785550152"}

- line: clinic
  says: "Hello? Yes. My grandson says I have the wireless on so loud he can hear it from the road, so I've promised to book myself a hearing test."
  answers:
    department: "The ear people, I suppose."
    date: "It has to be a Friday, that's when I get a lift. Not this one, the twelfth."
    time: "In the morning, but not before ten."
    born: "The thirtieth of April, nineteen forty-one."
    phone: "Four one two, treble five, oh one one nine."
  asides: {born: "Is there somewhere for him to park the car?"}
  picks: "The later one, please."
  takes: "Yes, I can manage that."
  agrees: "Yes, that's quite correct."
  plain: {task: "I need an appointment", department: "ear nose and throat", date: "March 12th", time: "11 am", born: "April 30th 1941", phone: "412 555 0119"}
  wants: {department: ear nose and throat, date: 2027-03-12, time: "11:00", born: 1941-04-30, phone: "4125550119"}

- line: clinic
  says: "Good morning, I need appointment with the gynecologist, is only the control of every year."
  answers:
    date: "The Monday, fifteen of March."
    time: "At nine thirty in the morning."
    born: "I am born twenty-one of August, nineteen ninety-two."
    phone: "Four one two, five five five, zero one six three."
  picks: "The first, please."
  takes: "Yes, is okay."
  agrees: "Yes, everything correct."
  plain: {task: "I need an appointment", department: "gynecology", date: "March 15th", time: "9:30 am", born: "August 21st 1992", phone: "412 555 0163"}
  wants: {department: gynecology, date: 2027-03-15, time: "09:30", born: 1992-08-21, phone: "4125550163"}

- line: clinic
  says: "I need a physical for my school bus license. Regular doctor, this Saturday, ten o'clock."
  answers:
    born: "July fourteenth, seventy-seven."
    phone: "724 555 0181."
  picks: "First one."
  takes: "Fine."
  changes: ["Shoot, I'm out of town this weekend. Same time the Saturday after."]
  agrees: "Yep."
  plain: {task: "I need an appointment", department: "general practice", date: "March 13th", time: "10 am", born: "July 14th 1977", phone: "724 555 0181"}
  wants: {department: general practice, date: 2027-03-13, time: "10:00", born: 1977-07-14, phone: "7245550181"}

- line: clinic
  says: "Hello, actually I have some warts on my hand since two, three months, and they are not going. I want to take an appointment to show someone."
  answers:
    department: "Skin specialist, I think."
    date: "I am out of station for all of March, so early April, please."
    time: "Post lunch is better."
    born: "Twenty-sixth January, nineteen ninety-eight."
    phone: "Eight seven eight, triple five, zero one four seven."
  picks: "I'll go with the first one."
  takes: "Yes, that is suitable."
  agrees: "Yes, all the details are correct."
  plain: {task: "I need an appointment", department: "dermatology", date: "April 1st", time: "2 pm", born: "January 26th 1998", phone: "878 555 0147"}
  wants: {department: dermatology, date: [2027-04-01, 2027-04-06, 2027-04-08], time: ["14:00", "15:00"], born: 1998-01-26, phone: "8785550147"}

- line: clinic
  says: "Hello, could I book in with the GP for tomorrow, please? It's only to get the cholesterol looked at again."
  answers:
    time: "Half three, if that's going."
    born: "The nineteenth of December, fifty-eight."
    phone: "It's four one two, five five five, oh one nine two."
  picks: "The first one, so."
  takes: "That'd be grand."
  agrees: "It is, yeah, thanks very much."
  plain: {task: "I need an appointment", department: "general practice", date: "tomorrow", time: "3:30 pm", born: "December 19th 1958", phone: "412 555 0192"}
  wants: {department: general practice, date: 2027-03-04, time: "15:30", born: 1958-12-19, phone: "4125550192"}

- line: clinic
  says: "Hi, I have a dermatology appointment on Tuesday, and the chimney sweep just picked that exact morning. Could we move it to later in the week?"
  bookings:
    - {task: book, reference: "61837520", slots: {department: dermatology, date: 2027-03-09, time: "10:00", born: 1973-05-28, phone: "7245550128"}}
  action: changed
  answers:
    born: "May twenty-eighth, nineteen seventy-three."
    phone: "It should be under 724 555 0128."
    reference: "I think it's six one eight three, seven five two zero."
    change: "The day. Thursday the eleventh, if you can."
    date: "Thursday the eleventh."
    time: "Morning's still best."
  picks: "The earliest one."
  takes: "Oh, that's great."
  agrees: "Yes, thanks for doing that."
  plain: {task: "I want to change my appointment", reference: "6 1 8 3 7 5 2 0", date: "March 11th", time: "10 am", born: "May 28th 1973", phone: "724 555 0128"}
  wants: {department: dermatology, date: 2027-03-11, time: ["09:00", "10:00", "11:00"], born: 1973-05-28, phone: "7245550128"}

- line: clinic
  says: "Hiya, I'm down for physio on Monday, but the ankle's sorted itself out, so you can cancel that and give it to someone who needs it."
  bookings:
    - {task: book, reference: "17509338", slots: {department: physical therapy, date: 2027-03-08, time: "12:00", born: 2001-09-15, phone: "4125550157"}}
  action: cancelled
  answers:
    born: "Fifteenth of September, two thousand and one."
    phone: "412 555 0157."
    reference: "One seven five oh nine, double three, eight."
  takes: "Yeah, that one."
  agrees: "Yeah, scrap it, cheers."
  plain: {task: "I want to cancel my appointment", reference: "1 7 5 0 9 3 3 8", born: "September 15th 2001", phone: "412 555 0157"}
  wants: {department: physical therapy, date: 2027-03-08, born: 2001-09-15}
