# An invented takeaway in Leeds. Its menu is menu.csv.
title: Offhook Tandoori
language: en-GB
timezone: Europe/London
greeting: Hello, Offhook Tandoori. What can I get you?
help: I can take an order for collection or delivery, or tell you about the menu. Try "a chicken korma and a number 61".
hours: {sun-thu: 12:00-23:00, fri-sat: 12:00-00:30}
holidays: [12-25]

pronounce: {bhaji: bar-jee, bhuna: boo-nah, saag: sarg, seekh: seek, raita: rye-tah, pilau: pee-lau, doner: donner}
misheard:
  Poppadom: [popadom, papadam, pop a dom]
  Onion Bhaji (3 pcs): [onion bargee, onion barge, onion baji, onion budgie]
  Chicken Bhuna: [chicken buna, chicken boon a]
  Lamb Bhuna: [lamb buna, lamb boon a]
  Chicken Jalfrezi: [chicken gel frazee]
  Vegetable Jalfrezi: [vegetable gel frazee]
  Pilau Rice: [pillow rice, pilaf rice, pulao rice]
  Peshwari Naan: [peshawar nan]
  Keema Naan: [key ma nan]
  Doner Kebab: [donor kebab, donna kebab]
  Seekh Kebab: [seek kebab, sheek kebab, sikh kebab]
  Saag Aloo: [sag aloo, sag a loo]
  Saag Paneer: [sag paneer, sag pan ear]
  Raita: [writer]

slots:
  dish:
    table: menu.csv
    values:
      Poppadom: [papadum, poppadum]
      Vegetable Samosa: [veg samosa, veggie samosa]
      Lamb Samosa: [meat samosa]
      Salt & Pepper Wings: [chicken wings]
      Chicken Tikka Masala: [CTM]
      Vegetable Korma: [veg korma, veggie korma]
      Vegetable Jalfrezi: [veg jalfrezi, veggie jalfrezi]
      Vegetable Biryani: [veg biryani, veggie biryani]
      Mixed Grill: [tandoori mixed grill]
      Doner Kebab: [lamb doner, donner kebab, doner meat, donner meat]
      Bombay Potatoes: [bombay aloo]
      Tarka Dal: [tarka daal, tarka dhal, tadka dal]
      Chips: [fries]
      Boiled Rice: [plain rice, white rice, steamed rice]
      Plain Naan: [plain nan, plain naan bread]
      Garlic Naan: [garlic nan, garlic naan bread]
      Peshwari Naan: [peshwari nan, peshawari naan, peshwari naan bread]
      Keema Naan: [keema nan, keema naan bread]
      Chapati: [roti, chapatti]
      Coke: [cola, coca cola, normal coke, full fat coke, ordinary coke, pop, fizzy drink, soft drink]
      Diet Coke: [diet cola, pop, fizzy drink, soft drink]
      Lemonade: [pop, fizzy drink, soft drink]
      Gulab Jamun: [pudding]
      Pistachio Kulfi: [ice cream, pudding]
      Water: [still water]
      Meal for One: [meal deal for one, set meal for one, deal for one]
      Meal for Two: [meal deal for two, set meal for two, deal for two]
      Kebab Meal: [kebab meal deal, kebab deal]
    ask: [What would you like?, Which dish would you like?, 'Please say just one dish, or its number.']
    say: "{value}"
  portion:
    values:
      regular: [small, normal size, standard size]
      large: [big]
    default: regular
    called: [portion, size]
  spice:
    table: menu.csv
    values:
      mild: [not spicy, not too spicy, not too hot]
      medium: [medium hot, in the middle]
      hot: [spicy]
    called: [spice level, heat]
  sauce:
    table: menu.csv
    values:
      chilli sauce: [chili sauce, hot sauce]
      garlic mayo: [garlic sauce, garlic mayonnaise]
      no sauce: [without sauce]
  count:
    type: number
    min: 1
    max: 12
    called: [quantity]
    ask: ['How many?', 'How many would you like?']
  method:
    values:
      collection: [collect, collecting, collected, pick up, pickup, picking up, pick it up, picking it up, pick them up,
                   fetch it, come and get it, come for it, come in for it, come down, come round, pop in, pop round,
                   pop down, call in, swing by, walk down, walk round, walk over, pop over, nip down, nip round,
                   I'll drive over, I'll drive down, I'll drive round, I'll come over, I'll wait, wait for it, I'm outside]
      delivery: [deliver, delivered, delivering, bring it, bring it round, brought round, drop it off, drop it round,
                 dropped off, send round, bring round, send over, bring over, bring it over, drop round, send it round,
                 send it over, sent round, sent over, to my house, to the house, to my door]
    called: [collection or delivery]
    ask:
      - Is that for collection or delivery?
      - Will you collect it, or shall we deliver it?
      - Please say just "collection" or "delivery".
    say: for {value}
    examples: ["{method}", "for {method}", "it's for {method}", "I'll {method}", "can you {method}", "make it {method}"]
  postcode:
    type: postcode
    only_if: &delivered {method: delivery}
    ask: [And the postcode?, Could you give me the whole postcode?]
    say: in {value}
    examples: ["the postcode is {postcode}", "we're at {postcode}"]
  address:
    type: address
    only_if: *delivered
    ask: ["What's the address?", "What's the house number and the street?"]
    say: to {value}
    examples: ["it's {address}", "the address is {address}", "{method} to {address}", "{address} {postcode}"]
  day:
    type: date
    when: future
    say: on {value}
    examples: ["it's for {day}", "for {day} at {time}"]
  time:
    type: time
    ask: [What time would you like it for?, 'Please say a time, or "as soon as possible".']
    say: at {value}
    examples: ["at {time}", "for {time}", "about {time}", "I'll {method} at {time}", "can it be ready for {time}", "{time} would be great"]
  name:
    type: name
    ask: [What name is it under?, Could I have your name?]
    say: under {value}
    examples: ["it's {name}", "the name's {name}", "put it under {name}", "name's {name}", "name of {name}",
               "for {method}, in the name of {name}"]
  phone:
    type: phone
    only_if: *delivered
    called: [phone number]
    ask: [And a phone number for the driver?, What number can the driver ring?]
    say: with the number {value}
    examples: ["my number is {phone}", "ring me on {phone}"]

requestable:
  menu:
    examples: [what's on the menu, what do you have, what do you do, what sort of food is it, can you read me the menu, what can I order,
               do you do burgers, is it just Indian food, do you sell pizzas as well]
    answer: We have {on_offer}.
  earlier_order:
    called: an order that you placed earlier
    examples:
      - I'm checking on my order
      - it's {name}, I'm ringing to see if my order's ready yet
      - when will the order that I placed be ready
      - I ordered a while ago, how much longer will it be
      - where has my food got to
      - we ordered two hours ago and nothing has arrived
      - my delivery is late
      - I'd like to know when my order is due, the name's {name}
      - I rang earlier and it still hasn't come
      - can you remind me when I'm due to {method}, the name's {name}
      - I've forgotten what time I said, it's under {name}
      - I want to check what time I put my order in for
      - has my order from before been cancelled
    answer: I can't see orders from earlier calls. To ask a person about one, say operator.
    needs_person: true
  recommendation:
    examples: [what do you recommend, what's good, what's your most popular dish, can you suggest something]
    answer: The Lamb Rogan Josh is the favourite.
  offers:
    called: the meal deals
    examples: [have you got any offers on, are there any special offers, do you have any discounts, how do the meal deals work]
    answer: The Meal for One and the Meal for Two have poppadoms, curry, rice and bread. The Kebab Meal has chips and a drink.
  price:
    called: the price of a dish
    examples:
      - how much is a {dish}
      - how much is a {portion} {dish}
      - what does the {dish} cost
      - how much are your {dish}
      - what do you charge for a {dish}
      - how much is a {portion} one
      - does the {dish} cost more
      - do I pay extra for the {dish}
    answer: The {full_name} is {price}.
  total:
    called: your total
    examples:
      - what's my total
      - what does my order come to
      - how much is my order
      - how much is that
      - how much is that so far
      - what does that come to
      - what are we up to
      - how much is it altogether
      - what's the damage
      - what do I owe you
    answer: That comes to {total}.
  description:
    called: what's in a dish
    examples:
      - what is a {dish}
      - what's the {dish}
      - what's the {dish} like
      - what's in the {dish}
      - what's in it
      - what comes with the {dish}
      - what do you get in the {dish}
      - tell me about the {dish}
      - how hot is the {dish}
      - how spicy is the {dish}
      - how spicy is your {dish}
      - is the {dish} spicy
      - is the {dish} very hot
      - is it very spicy
      - how hot is that
      - is that one hot
    answer: The {dish} is {about}.
  allergens:
    examples:
      - what allergens are in the {dish}
      - does the {dish} have nuts in it
      - is there any dairy in the {dish}
      - is the {dish} gluten free
      - are there nuts in that
      - is the {dish} safe for me
      - is the {dish} okay for me
      - has the {dish} got nuts in
      - has it got any egg in it
    answer: As it comes, the {dish} contains {allergens}, and our kitchen handles nuts.
  mild:
    called: mild dishes
    examples: [what's your mildest curry, have you got anything that isn't spicy, what would suit a child,
               what would you suggest that's not too hot, we want nothing too spicy]
    answer: The kormas, the Butter Chicken and the Paneer Makhani are mild.
  heat:
    called: hot dishes
    examples: [what's your hottest curry, what have you got that's really spicy, which is the spiciest,
               which dish has the most kick, what is the hottest that you make]
    answer: The Chicken Vindaloo is the hottest, and then the Madras and the Garlic Chilli Chicken.
  cheapest:
    called: the cheapest curry
    examples: [which curry costs the least, what's your cheapest main, what have you got that's cheap]
    answer: The Vegetable Korma is the cheapest curry, and the Chicken Korma, Bhuna and Madras are the cheapest with meat.
  accompaniments:
    called: what comes with a curry
    examples: [does that come with rice, do I get rice with that, is the rice included, do the curries come with rice or naan,
               do I have to order rice separately, does it come with chips]
    answer: Rice, bread and chips are ordered separately, except in a meal deal. A biryani is made with rice.
  shop:
    called: who we are
    examples: [is that the Indian, is this the takeaway, have I got the right number, is that the curry house]
    answer: This is Offhook Tandoori, the Indian takeaway.
  diets:
    called: vegetarian food
    examples: [do you have anything vegetarian, what vegan options are there, what can a veggie have, is there anything without meat,
               which of your curries are vegan, which dishes suit a vegetarian, I'd like something vegetarian,
               which of them can a vegan eat]
    answer: The Vegetable Korma and Biryani and the Paneer Makhani are vegetarian. The Vegetable Jalfrezi, Tarka Dal and Chana Masala are vegan.
  suitability:
    called: whether a dish is vegetarian
    examples: ["is the {dish} vegetarian", "is the {dish} vegan", "are your {dish} suitable for vegans", "is there meat in the {dish}",
               is that vegetarian]
    answer: The {dish} is {diet}.
  gluten:
    called: food without gluten
    examples: [have you got anything without gluten, which dishes are gluten free, what can a coeliac eat, what has no wheat in it]
    answer: The curries, biryanis, grills and rice are made without wheat, though our kitchen handles it.
  halal:
    examples: [is your meat halal, are you halal, is the chicken halal]
    answer: Yes, all our meat is halal.
  area:
    called: where we deliver
    examples: [do you deliver, where do you deliver to, how far do you deliver, which areas do you cover, do you do deliveries,
               how far out do you go, does your driver come out to us, are we in your area, can you get out this far,
               "do you cover {postcode}", are you delivering tonight, do you deliver at all, is it collection only]
    answer: We deliver to {delivery_area}.
  fee:
    called: the delivery charge
    examples: [how much is delivery, is there a delivery charge, do you charge for delivery, is delivery free, is there a minimum order, how much do I have to spend,
               how much more do I need to order]
    answer: Delivery is {usual_fee}, or free from {free_from}. The minimum order for it is {minimum}.
  waiting:
    called: how long it takes
    examples: [how long will it take, how long will it be, when will it be ready, what's the wait, how long is delivery taking]
    answer: It takes about twenty minutes to collect, and forty-five to deliver.
  payment:
    examples:
      - can I pay by card
      - how do I pay
      - can I pay now over the phone
      - do you take cash
      - my card number
      - my card number is my card number
      - let me give you my card
      - does the driver have a card machine
      - I'll pay cash
    answer: I don't take card numbers, so please don't read one out. You pay at the counter or the door, by card or in cash.
  opening:
    called: the opening hours
    examples: [when are you open, what time do you close, are you open now, what are your hours, are you open on Sunday]
    answer: We're open {hours}.
  location:
    called: where we are
    examples: [where are you, what's your address, whereabouts is the shop, is there anywhere to park]
    answer: We're at 8 Tenter Parade, and you can park outside.

tasks:
  order:
    items:
      slots: [dish, portion]
      choices: [spice, sauce]
      quantity: count
      table: menu.csv
      match: [dish, portion]
      price: price
      number: "no"
      category: category
      deal: includes
    slots: [method, address, postcode, time, name, phone]
    optional: [day]
    ready: {time: time, minutes: 20}
    delivery:
      when: {method: delivery}
      fee: 2.50
      free_from: 30
      minimum: 12
      area: [LS2, LS3, LS4, LS5, LS6, LS7]
      minutes: 45
    read_back: ["That's {items}, {values}.", "So, {items}, {values}."]
    question: Shall I place the order?
    done: Thank you. That's order number {reference}, for {time}.
    examples:
      - I'd like to order
      - I want to place an order for {method}
      - can I order a takeaway
      - can I put an order in for {time}
      - I'm ringing to order some food
      - I'd like a {dish}
      - can I get a {portion} {dish}
      - could I have {count} {dish} and a {dish}
      - I'll have a {dish} with {sauce}
      - can you do us a {spice} {dish} for {method}
      - one {dish} please
      - a {dish} and a {dish} to {method} at {time}
  change:
    changes: order
    examples: [I need to change my order, can I change an order that I placed earlier, I rang a moment ago and want to alter my order]
  cancel:
    cancels: order
    examples: [cancel my order, I'd like to cancel an order, please cancel the whole order, I don't want my order any more]

phrases:
  note:
    - can you tell the driver to ring the bell
    - ask the driver to knock loudly
    - tell the driver that we're the top flat
    - could you let the driver know it's down the side alley
    - can you tell the driver the entrance is behind the shop
    - ring me when you're outside
    - the doorbell isn't working
    - the buzzer is broken so please phone
    - leave it on the doorstep
    - come round to the back door
    - it's the house with the red gate
    - don't ring the bell, the baby's asleep
    - can you put some forks and napkins in
  affirm: [that's what I ordered, that's my order, put it through, the order sounds right, sound, champion, smashing, safe]

wording:
  # It follows an answer as well as an order, so it presumes neither.
  reqmore: [Can I get you anything while you're on the line?, Would you like anything while I have you?]
  another: That would be a separate order, and the earlier one still stands.
  noted: I'll leave the kitchen a note of that.
  unknown: I've recorded that, but our system hasn't confirmed it, so please don't count on it yet. Your order number is {reference}.
  changed: That's changed. Your order number is still {reference}.
  not_found: I can't find an order with those details.
  several: I have more than one order for you.
  gone_booking: I'm sorry, that order has been cancelled in the meantime.
  outdated: That order has just been changed by someone else, so I haven't touched it.
  passed: The time for that order has passed, and I have no other with those details.
  unchanged: That's how the order already stands, so nothing has changed.
  still_stands: Your order still stands as it was.
  untouched: I haven't changed or cancelled that order.
  earlier_stands: Anything that you ordered before still stands.
  cancel_earlier: Do you also want to cancel something that you ordered before?
  change_earlier: Do you mean an order that you placed before?
  unlisted: Sorry, we don't have {heard}.
