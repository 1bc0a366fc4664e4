# An invented cafe that never closes. Its menu is menu.csv.
title: Offhook Cafe
greeting: Thanks for calling Offhook Cafe. What can I get you?
help: I can take your order, or tell you about the menu. Try "a large oat latte and a blueberry muffin, to go".

pronounce: {macchiato: mah-kee-ah-toe, cortado: cor-tah-doe}
misheard:
  latte: [lotta, lottie]
  mocha: [moka, mocca]
  cortado: [cotado, cotato, cortato, cotardo]
  chai latte: [child latte, chin latte, chine latte, shy latte]
  croissant: [corso, coarser, corsair, quarser, quarsa, quassa, quasa]
  almond croissant: [almond corso, almond coarser, almond queso, almond quarser, almond quassa, almond courses]
  matcha latte: [macha, matcher, matcher latte, match a latte, match her latte, match or latte, match your latte]
  oat milk: [oatmeal, old milk]
  whole milk: [hole milk]

slots:
  product:
    table: menu.csv
    values:
      latte: [cafe latte, caffe latte, coffee latte]
      cappuccino: [cap]
      mocha: [cafe mocha, caffe mocha, mochaccino]
      americano: [cafe americano, long black]
      macchiato: [espresso macchiato]
      espresso: [expresso]
      drip coffee: [coffee, drip, filter coffee, house coffee, brewed coffee, regular coffee]
      chai latte: [chai, chai tea, chai tea latte]
      matcha latte: [matcha, green tea latte, matcha tea]
      hot chocolate: [cocoa, hot cocoa]
      black tea: [tea, breakfast tea, english breakfast]
      green tea: [sencha]
      mint tea: [peppermint tea, herbal tea]
      blueberry muffin: [muffin]
      croissant: [plain croissant, butter croissant]
      chocolate chip cookie: [cookie, chocolate cookie]
      slice of banana bread: [banana bread]
      cinnamon bun: [cinnamon roll]
    called: [item, drink]
    ask: [What would you like?, Which drink or pastry would you like?, 'Please say just one thing, such as "a latte".']
    say: "{value}"
  size:
    table: menu.csv
    values:
      small: [short, eight ounce, smallest, smaller, little one, little ones, littlest, tiny, wee, mini,
              kiddie, kids size, child size, baby size]
      medium: [regular, twelve ounce, middle, grande, in between, mid size, normal size, normal one,
               standard size, standard one, ordinary size, average]
      large: [big, sixteen ounce, biggest, largest, venti, bigger, larger, huge, giant, jumbo, massive,
              enormous, extra large]
  temperature:
    values:
      hot: []
      iced: [ice, on ice, over ice, cold]
    only_if: &drinks {kind: [coffee, drink]}
  caffeine:
    values:
      decaf: [decaffeinated, caffeine free, no caffeine]
      half-caf: [half caff, half decaf]
    only_if: {kind: coffee}
  shots:
    values:
      single shot: [single, one shot, one shot of espresso]
      double shot: [double, two shots, two shots of espresso, double shot of espresso]
      triple shot: [triple, three shots, three shots of espresso, two extra shots]
      extra shot: [another shot, additional shot, extra espresso, extra shot of espresso]
    only_if: *drinks
  milk:
    values:
      whole milk: [whole, white, milky, hot milk, cold milk, warm milk, steamed milk, with milk, some milk, splash of milk, drop of milk,
                   regular milk, normal milk, ordinary milk, standard milk, plain milk, proper milk, real milk,
                   full fat, full fat milk, full cream milk, dairy milk]
      low-fat milk: [low fat, two percent, two percent milk, semi skimmed]
      skim milk: [skim, skinny, nonfat, nonfat milk, fat free milk, skimmed milk]
      oat milk: [oat]
      soy milk: [soy, soya, soya milk]
      almond milk: [almond]
      coconut milk: [coconut]
      cream: [half and half]
      no milk: [black, without milk]
    only_if: *drinks
  extras:
    many: true
    values:
      vanilla: [vanilla syrup]
      sugar-free vanilla: [sugar free vanilla syrup]
      caramel: [caramel syrup, caramel sauce]
      hazelnut: [hazelnut syrup]
      chocolate sauce: [chocolate, chocolate syrup]
      honey: []
      sugar: []
      sweetener: [stevia]
      cinnamon: []
      whipped cream: [whip]
      foam: [froth]
    only_if: *drinks
    called: [extras, syrup, flavor]
  served:
    values:
      warmed: [warmed up, heat, heated, heated up, toasted, warm, warm up, heat up, toast it, toast that, heat it, heat that, heat them,
               heat it up, heat that up, heat them up, warm it up, warm that up, warm them up]
    only_if: {kind: food}
  count:
    type: number
    min: 1
    max: 12
    called: [quantity, number]
    ask: ['How many?', 'How many would you like?']
  service:
    values:
      to go: [take away, take out, carry out, take it away, take it out, take it with me, take them with me, take it with us,
              take them with us, take them away, take them out, take 'em out, take 'em away, take 'em with us,
              taking away, taking it away, taking them away, taking it with me,
              taking them with me, taking it back, taking them back, pickup, for pickup, pick it up, pick them up, picking up, picking it up, collect it, collect them,
              for collection, for the road, on the go, take home, take it home, take them home, it and go, them and go,
              out please,
              in the car, in the truck, on the train, on the bus, on the subway, on the walk, as I walk, in the park,
              back to the office, back to work, bringing them back, take it along,
              grab it, swing by, in a hurry, in a rush, on the move, heading out, can't stay, can't stop, not staying,
              not stopping, paper cup, paper bag, with a lid, box it up, bring it home, at my desk, come and get it,
              fetch them, run in, hit the road, hitting the road, it on the way, them on the way]
      for here: [here, eat in, eating in, drink in, drinking in, dine in, dining in, sit in, sitting in, sit down, sitting down,
                 to stay, stay in, staying, staying in, stopping in, have it in, have them in, have it here, inside,
                 to have in, have it there, having it there, having them there, drink it there, eat it there, in please,
                 have them there, drink them there, sit there, stay, we're stopping, here's fine, at a table, grab a table,
                 find a seat, take a seat, by the window, on the patio, sit outside, in the cafe, in the shop,
                 having it here, having them here, have them here, drink it here, drink them here, drinking it here,
                 drinking them here, eat it here, eat them here, eating it here, eating them here, sit and read, sit a while,
                 work there, camp out, set up there, with my laptop, in a mug, rest my feet, hang out there, be there all day]
    called: [pickup]
    ask:
      - Is that for here, or to go?
      - Will you have it here, or take it away?
      - Please say just "for here", or "to go".
    say: "{value}"
    examples: ["{service}", "that's {service}", "make it {service}", "I'll have it {service}"]

requestable:
  earlier_order:
    called: an order that you placed earlier
    examples:
      - I ordered a while ago and I'm still waiting
      - I ordered half an hour ago, where has it got to
      - I rang earlier and it still hasn't come
      - what has happened to the order that I placed earlier
    answer: I can't see how an order is coming along. To ask a person about one, say operator.
    needs_person: true
  menu:
    examples:
      - what's on the menu
      - what do you have
      - what do you sell
      - can I hear the menu
      - can I see a menu
      - what drinks do you have
      - what kinds of coffee are there
      - what sort of {product} do you serve here
      - which types of {product} are available
      - what {product} drinks can I choose from
      - show me the menu
      - read me the menu again
      - I'd like to know what you offer
      - what can I order
      - what are my options
    answer: We have lattes, cappuccinos, mochas, americanos, flat whites, cortados, macchiatos, espresso, drip coffee and cold brew. There's also tea, chai, matcha, hot chocolate and pastries.
  teas:
    examples:
      - what teas do you have
      - what kind of tea is there
      - which types of tea do you sell here
      - tell me about your tea selection
      - do you have anything without caffeine
      - what do you have that isn't coffee
    answer: We have black, green and mint tea, chai and matcha lattes, and hot chocolate. Any coffee can be decaf.
  food:
    examples:
      - do you have anything to eat
      - what pastries do you have
      - what food is there
      - do you sell snacks or cakes
    answer: We bake blueberry muffins, plain and almond croissants, chocolate chip cookies and banana bread.
  recommendation:
    examples:
      - what do you recommend
      - what's good
      - what's your most popular drink
      - do you have any specials today
      - can you suggest something
    answer: The flat white is the favorite, and it goes well with an almond croissant.
  milks:
    examples:
      - what milks do you have
      - what kind of milk is there
      - what are the milk options
      - which types of milk do you carry here
      - I'd like to know my choices of milk
      - do you have {milk}
      - do you do {milk}
      - do you have any non-dairy milk
      - are there any milk alternatives
    answer: We have whole, low-fat and skim milk. Oat, soy, almond and coconut are fifty cents more.
  syrups:
    examples:
      - what syrups do you have
      - what flavors are there
      - what kind of sweeteners do you have
      - what can I add to it
      - what are the syrup options
      - do you have {extras}
      - what sort of {extras} do you offer
      - which types of {extras} are available here
      - which {extras} can I choose from
      - have you got any syrups
      - what kind of syrup is there
    answer: Vanilla, sugar-free vanilla, caramel, hazelnut and chocolate are fifty cents each. Honey, sugar, sweetener and cinnamon are free.
  decaf:
    examples:
      - do you do {caffeine}
      - do you have {caffeine}
      - have you got any {caffeine}
      - is there a {caffeine} option
    answer: Yes, any coffee can be decaf or half-caf.
  sizes:
    examples:
      - what sizes do you have
      - what sizes does the {product} come in
      - how big is a {size}
      - what's the {size} you have
      - how many ounces is that
    answer: Small is eight ounces, medium twelve, and large sixteen. Espresso, macchiato, cortado and flat white come in one size.
  price:
    examples:
      - how much is a {product}
      - how much is a {size} {product}
      - what does the {product} cost
      - what's the price of a {size} {milk} {product}
      - how much do you charge for {product}
      - how much is a {size} one
      - what does a {size} go for
      - what does a {size} {product} run
      - what would a {product} set me back
    answer: The {full_name} is {price}.
  total:
    examples:
      - what's my total
      - how much is that
      - how much do I owe you
      - what does that come to
      - how much is it all together
      - what's the damage
      - so what's the damage then
      - what's the bill
      - what do I owe
      - what will that set me back
      - what does it all add up to
    answer: That comes to {total}.
  description:
    examples:
      - what is a {product}
      - what's in the {product}
      - what's in it
      - what goes into a {product}
      - can you tell me what is in a {product}
      - what is the {product} made of
      - how do you make the {product}
      - what are the ingredients of a {product}
      - tell me about the {product}
      - how is a {product} made
      - what does the {product} taste like
      - can you describe the {product}
      - what's the difference between that and a {product}
    answer: The {product} is {about}.
  allergens:
    examples:
      - what allergens are in the {product}
      - does the {product} have nuts in it
      - is there any dairy in a {product}
      - is the {product} gluten free
      - is the {product} vegan
      - does it contain eggs
      - are there nuts in that
      - is the {product} safe for me
    answer: As it comes, the {product} contains {allergens}, and our kitchen handles nuts.
  diets:
    examples:
      - do you have anything gluten free
      - what vegan options are there
      - is there any food without wheat
    answer: The banana bread is vegan, and so is any coffee with a plant milk. All our pastries have wheat.
  payment:
    examples:
      - can I pay by card
      - how do I pay
      - can I pay now over the phone
      - do you take cash
      - my card number
      - my card number is my card number
      - let me give you my credit card
      - put it on my visa
      - do you need my card details
      - the security code on my debit card is
    answer: I don't take card numbers, so please don't read one out. You pay at the counter, by card or in cash.
  opening:
    examples: [when are you open, what time do you close, are you open now, what are your hours]
    answer: We're open day and night.
  waiting:
    examples: [how long will it take, when will it be ready, how long is the wait, when can I collect it]
    answer: Orders are ready in about ten minutes.
  wifi:
    called: the Wi-Fi
    examples: [do you have wifi, is there wi-fi, is the internet free, can I get online there, what's the wifi password]
    answer: Yes, the Wi-Fi is free, and the password is at the counter.
  delivery:
    examples: [do you deliver, can you bring it to me, can I get it delivered]
    answer: We don't deliver, but your order will be waiting at the counter.

tasks:
  order:
    items:
      slots: [product, size]
      optional: [temperature, caffeine, shots, milk, extras, served]
      quantity: count
      table: menu.csv
      match: [product, size]
      price: price
      extra:
        {oat milk: 0.50, soy milk: 0.50, almond milk: 0.50, coconut milk: 0.50, vanilla: 0.50,
         sugar-free vanilla: 0.50, caramel: 0.50, hazelnut: 0.50, chocolate sauce: 0.50,
         whipped cream: 0.50, extra shot: 0.75, double shot: 0.75, triple shot: 1.50}
      say: "{count} {size} {temperature} {caffeine} {shots} {served} {product}"
    slots: [service]
    read_back:
      - That's {items}, {service}.
      - So, {items}, {service}.
    question: Shall I place the order?
    done: Thank you. Your order number is {reference}, and it will be ready in about ten minutes.
    examples:
      - I'd like to order
      - I want to place an order
      - can I order some drinks
      - I was hoping to phone in an order
      - I'm calling to put an order in ahead
      - I'd like a {product}
      - can I get a {size} {product}
      - I'll have a {size} {milk} {product}
      - could I have {count} {size} {product} with {milk}
      - I'd like to order a {temperature} {product} with {extras}
      - may I please have a {caffeine} {product}
      - give me a {shots} {product} {service}
      - let me get a {size} {extras} {product}
      - one {product} please
      - I need a {product} made with {milk}
      - a {product} with {milk} and {extras} {service}
      - a {size} {product} and a {product}
  change:
    changes: order
    examples:
      - I need to change my order
      - can I change an order that I placed earlier
      - I rang a moment ago and want to alter my order
  cancel:
    cancels: order
    examples:
      - cancel my order
      - I'd like to cancel an order
      - please cancel the whole order
      - I don't want my order any more

phrases:
  affirm: [that's what I ordered, that's my order, send it through, good to go, it's right, the order looks right]

wording:
  # It follows an answer as well as an order, so it presumes neither.
  reqmore: [Can I get you anything while you're on the line?, Would you like anything while I have you?]
  another: That would be a separate order, and the earlier one still stands.
  noted: I'll leave the barista a note of that.
  unknown: I've recorded that, but our system hasn't confirmed it, so please don't count on it yet. Your order number is {reference}.
  changed: That's changed. Your order number is still {reference}.
  other_booking:
    - You already have an order.
    - "You already have an order: {items}."
    - "You already have an order: {items}, {values}."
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
