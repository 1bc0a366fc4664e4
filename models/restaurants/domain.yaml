# The dining guide of an invented town. Each restaurant keeps 40 seats for this line, and a sitting lasts two hours.
title: Offhook Tables
timezone: America/New_York
greeting: Thanks for calling Offhook Tables. Can I find you a restaurant, or book you a table?
help: I can find a restaurant by food, area or price, and book, change or cancel a table. Try "somewhere cheap in Old Town".
hours: {daily: 11:00-22:30}
holidays: [12-25]

wording:
  pick: [Which would you like?, Which of those sounds good?]
  take_it: [Shall we go with that one?, Would you like that one?]
  full: I'm sorry, they're fully booked then.
  closed_day: I'm sorry, the restaurants are closed on {value}.
  closed_time: I'm sorry, there are no tables at {value}. They're open {hours}.
  spell_name: Could you spell the last name for me?
  booking: "You have a table {values}."

phrases:
  negate: [nothing right now, not right now thanks, that's all for today]
  thankyou: [thanks for your help today]

slots:
  food:
    table: &guide restaurants.csv
    values:
      Italian: [pizza, pasta]
      Chinese: [dim sum, dumplings]
      Indian: [curry]
      Mexican: [tacos, burritos]
      Japanese: [sushi, ramen]
      seafood: [fish, oysters]
      American: [burgers, steak, steakhouse, barbecue]
    called: [kind of food, food, cuisine, type of food]
    ask:
      - Which restaurant, or what kind of food?
      - What kind of food? There's Italian, Chinese, Indian, Mexican, Japanese, Thai, French, seafood and American.
    say: "{value}"
    examples:
      - "{food} food"
      - I feel like {food}
      - a {food} place
      - somewhere that serves {food}
      - we're in the mood for {food}
  area:
    table: *guide
    values:
      Riverside: [river, waterfront]
      Midtown: [downtown, center, city center]
    called: [area, part of town, neighborhood]
    ask:
      - "Which part of town: Old Town, Midtown or Riverside?"
      - Please say Old Town, Midtown, Riverside, or anywhere.
    say: in {value}
    examples:
      - in {area}
      - near {area}
      - by the {area}
      - somewhere around {area}
  price_range:
    table: *guide
    values:
      inexpensive: [cheap, affordable, low cost, economical, on a budget, not expensive, not too expensive, not very expensive, not costly, low priced, not too pricey, not too dear, won't break the bank, cheap and cheerful, easy on the wallet, budget]
      moderate: [mid range, mid priced, reasonably priced, average priced, medium priced, intermediate, middle of the road, middling]
      expensive: [fancy, upscale, high end, pricey, fine dining, luxury]
    called: [price range]
    ask:
      - Inexpensive, moderate or expensive?
      - "Which price range: inexpensive, moderate, expensive, or any?"
    say: in the {value} range
    examples:
      - something {price_range}
      - a {price_range} place
      - "{price_range} priced"
      - in the {price_range} price range
  restaurant:
    table: *guide
    called: [restaurant]
    ask: Which restaurant?
    say: at the {value}
    examples:
      - at the {restaurant}
      - at {restaurant}
      - the {restaurant}
      - let's try the {restaurant}
  date:
    type: date
    when: future
    called: [date, day]
    ask:
      - For what day?
      - On which date would you like the table?
      - Please say just the day, such as tomorrow, or March tenth.
    say: on {value}
    examples:
      - on {date}
      - for {date}
  time:
    type: time
    min: 11
    called: [time]
    ask:
      - At what time?
      - What time would you like the table?
      - Please say just a time, such as seven thirty.
    say: at {value}
    examples:
      - at {time}
      - we'll be there at {time}
      - for {time}
  guests:
    type: number
    min: 1
    max: 12
    called: [number of people, number of guests, party size]
    ask:
      - For how many people?
      - How many will be dining?
      - Please say just the number of people, from one to twelve.
    say: for {value}
    examples:
      - for {guests}
      - a table for {guests}
  name:
    type: name
    called: [name, last name]
    ask:
      - What name shall I put it under?
      - What's your last name?
      - Please spell your last name.
    say: under the name {value}
  reference:
    type: digits
    length: 8
    called: [reference, reference number, confirmation number]
    ask:
      - What's your eight-digit reference?
      - Please say the eight digits of your reference, one at a time.
    examples:
      - my reference is {reference}
      - booking number {reference}

requestable:
  address:
    called: the address
    examples:
      - where is it
      - what's the address
      - where are they located
      - I need the restaurant's address
      - what street is it on
      - can you give me their street address
      - how do I get there
      - where is the {restaurant}
    answer: The {restaurant} is at {address}.
  phone:
    called: the phone number
    examples:
      - what's their phone number
      - can I have the telephone number
      - how can I contact them
      - can I get their number
      - I need a contact number for them
      - what number can I reach them on
      - what's the phone number of the {restaurant}
    answer: The {restaurant} is on {phone}.
  price_range:
    called: the prices
    examples:
      - how much is it
      - how expensive is it
      - what are the prices like
      - what's their price range
      - is it pricey
      - is it expensive
      - is it cheap
      - is that one expensive
      - is it a costly place
      - how pricey are they
      - can you tell me the prices
      - is the place affordable
      - how much does a meal cost there
      - how much is the {restaurant}
    answer: A main course at the {restaurant} is about {main_course}.
  food:
    called: the kind of food
    examples:
      - what kind of food do they serve
      - what's their cuisine
      - what type of food is it
      - what do they cook there
      - what sort of food does the {restaurant} do
    answer: The {restaurant} is known for its {food} dishes.
  rating:
    called: the rating
    examples:
      - is it any good
      - what's their rating
      - how are the reviews
      - what do customers think of it
      - can you tell me the ratings
      - what rating do users give it
      - I'd like to know its review score
      - is it highly rated
      - how many stars does it have
      - how is the {restaurant} rated
    answer: Diners give the {restaurant} {rating} out of 5.
  seating:
    called: outdoor seating
    examples:
      - can we sit outside
      - do they have outdoor seating
      - is there a patio or a terrace
      - can you eat outdoors at the {restaurant}
    answer: The {restaurant} has {seating}.
  drinks:
    examples:
      - do they serve alcohol
      - is there a bar
      - is alcohol available
      - can you get liquor there
      - can we get wine or beer there
      - do they have cocktails or liquor
      - does the {restaurant} serve alcoholic drinks
    answer: The {restaurant} has {drinks}.
  music:
    called: live music
    examples:
      - do they have live music
      - is there a band playing
      - is there any entertainment at the {restaurant}
    answer: The {restaurant} has {music}.
  details:
    called: what it's like
    examples:
      - what's it like
      - describe the {restaurant}
    answer: The {restaurant} is at {address}, and has {seating}. Mains are about {main_course}, and diners give it {rating} out of 5.
  vegetarian:
    called: vegetarian dishes
    examples:
      - do they have vegetarian options
      - is there anything for vegans
      - are there dishes without meat
      - is it good for vegetarians
      - does the menu have veggie dishes
      - can vegetarians eat there
    answer: All our restaurants have vegetarian and vegan dishes.
  opening:
    called: the opening hours
    examples:
      - when are they open
      - what are the opening hours
      - what time do they close
      - how late is the kitchen open
    answer: They're all open {hours}.

tasks:
  find:
    optional: [food, area, price_range, restaurant]
    search: &search
      table: *guide
      match: [food, area, price_range]
      pick: restaurant
      columns: {main_course: money, phone: phone, address: address}
      price: main_course
      option: "{food} at the {restaurant} in {area}"
    leads_to: book
    question: Would you like a table there?
    examples:
      - I'm looking for a restaurant
      - can you find me somewhere to eat
      - I'm hungry
      - can you recommend a place for dinner
      - I need a suggestion for lunch
      - where should we eat
      - do you know anywhere nice to eat
      - I could use a bite right now
      - any good places for a meal
      - which one is worth trying
      - search for restaurants
      - help me find a good place to eat out
      - I'm looking for a {food} restaurant
      - I'd like a {price_range} restaurant in {area}
      - find me a {price_range} {food} place
      - is there anywhere that does {food} in {area}
      - where can I get {food} food
      - what restaurants are there in {area}
      - I want to eat {food}
      - somewhere {price_range} in {area}
      - tell me about the {restaurant}
  book:
    slots: [restaurant, date, time, guests, name]
    optional: [food, area, price_range]
    search: *search
    in_hours: [date, time]
    capacity: {per: restaurant, limit: 40, uses: guests, lasts: 2 hours}
    read_back:
      - That's a table for {guests} at the {restaurant}, on {date} at {time}, under the name {name}.
      - So, the {restaurant} on {date} at {time}, for {guests}, under the name {name}.
    question: Shall I book it?
    done: Your table is booked. Your reference is {reference}.
    examples:
      - I'd like to book a table
      - I want to make a reservation
      - can you make a restaurant reservation for me
      - I need a table
      - book it
      - reserve a table there
      - that sounds good so book me a table
      - please reserve that restaurant
      - I need help with a restaurant reservation
      - try the booking again for {time}
      - make the reservation for {time}
      - I'd like to make a dinner booking
      - I'd like a table for {guests}
      - book a table at the {restaurant}
      - I need another table
      - I'd like to book the {restaurant} for {date}
      - make a reservation for {guests} people at {time}
      - a table for {guests} at the {restaurant} {date} at {time}
      - can I get a table {date} at {time} for {guests} under {name}
      - book a {food} restaurant in {area} for {date}
      - do they have a table for {guests} on {date}
  look_up:
    looks_up: book
    slots: [reference]
    examples:
      - I'd like to check my reservation
      - can you look up my booking
      - when is my table booked for
      - I forgot the details of my reservation
      - check booking {reference}
  change:
    changes: book
    slots: [reference]
    examples:
      - I need to change my reservation
      - can I move my booking
      - I want to reschedule my table
      - I have a booking that I need to modify
      - change booking {reference}
  cancel:
    cancels: book
    slots: [reference]
    examples:
      - I'd like to cancel my reservation
      - cancel my table
      - I need to cancel a booking
      - we can't come so please cancel
      - cancel booking {reference}

examples:
  - "{price_range} {food}"
  - "{food} in {area}"
  - "{price_range} {food} food in {area}"
  - how about {food} instead
  - "{date} at {time}"
  - "{time} on {date}"
  - what about {time}
  - what about the {time}
  - no make it {time}
  - book it for {time}
  - change the booking to {time}
  - in the {time} on {date}
  - can we do {time} on {date} instead
  - "{date} at {time} for {guests}"
  - for {guests} people at {time}
  - "{guests} people and the name is {name}"
