- name: takes a delivery by names and numbers, with its fee
  now: 2030-03-04 18:02
  turns:
    - say: a chicken korma, two number sixty ones and a 71
      hear: a regular Chicken Korma, 2 portions of Pilau Rice, and a Garlic Naan
    - {say: how much is that so far, hear: [£17.40, delivery may cost more]}
    - {say: that's the lot, asks: method}
    - {say: delivery please, asks: address}
    - {say: "number 14 Mill Lane, LS6 2AB", asks: time}
    - {say: as soon as possible, hear: "6:50"}
    - {say: Sam Patel, asks: phone}
    - {say: 07700 900123, hear: [£19.90, includes £2.50 for delivery]}
    - say: yes please
      stores: {address: 14 Mill Lane, postcode: LS6 2AB, time: "18:50", total: "19.90", delivery_fee: "2.50", currency: GBP}
      items: [{dish: Chicken Korma}, {dish: Pilau Rice, count: 2}, {dish: Garlic Naan}]
    - {say: can you add a mixed grill to that, hear: [£30.90, Delivery is free]}
    - {say: yes, stores: {total: "30.90", delivery_fee: 0}}

- name: asks which dish, and only the choices that it has
  now: 2030-03-04 18:00
  turns:
    - {say: a tikka masala please, hear: "Chicken Tikka Masala, or Lamb Tikka Masala"}
    - {say: lamb, hear: a regular Lamb Tikka Masala}
    - {say: and a chicken tikka, not_hear: Masala}
    - {say: and a chicken biryani, asks: spice}
    - {say: medium, hear: a medium Chicken Biryani}
    - {say: and a large doner with garlic mayo, hear: a large Doner Kebab with garlic mayo}
    - {say: "that's all, I'll collect it at half seven", asks: name}
    - {say: Jo, hear: "7:30"}
    - {say: yes, stores: {method: collection, time: "19:30", total: "36.30", delivery_fee: ""}}

- name: fills a meal deal, with a supplement
  now: 2030-03-04 18:00
  turns:
    - {say: a meal for one, hear: a choice of Curries}
    - {say: the king prawn madras, hear: Pilau Rice}
    - {say: pilau, hear: Garlic Naan}
    - {say: garlic, hear: a Garlic Naan}
    - {say: "that's it, for collection", asks: time}
    - {say: in ten minutes, hear: "earliest that we can do is 6:20"}
    - {say: Dave, hear: ["a Meal for One with a Poppadom, a regular King Prawn Madras", £16]}
    - say: yes
      stores: {total: 16, time: "18:20"}
      items:
        - {dish: Meal for One, price: "13.50", includes: a Poppadom}
        - {dish: King Prawn Madras, price: "2.50", part_of: Meal for One}
        - {dish: Pilau Rice, price: 0}
        - {dish: Garlic Naan, price: 0}

- name: gives separate dishes the price of a deal
  now: 2030-03-04 18:00
  turns:
    - say: a doner kebab with chilli sauce, chips and a coke
    - {say: what's my total, hear: [£9, £1.40 off, Kebab Meal]}

- name: keeps to its minimum and its area
  now: 2030-03-04 18:00
  turns:
    - say: a lamb bhuna for delivery
    - {say: that's all, hear: [minimum for delivery is £12, £2.60 short]}
    - say: add a pilau rice then
    - {say: that's it, asks: address}
    - {say: "3 Wike Lane, LS17 9JS", hear: [don't deliver to LS17 9JS, collect it instead]}
    - {say: yes, asks: time}
    - say: quarter to eight
    - {say: Tom, not_hear: Wike}
    - {say: yes, stores: {method: collection, postcode: "", total: "12.40"}}
    - {say: "sorry, can you cancel my order", hear: Shall I cancel it}
    - {say: yes, stores: {}, hear: cancelled}

- name: tells of the menu a part at a time
  now: 2030-03-04 18:00
  turns:
    - {say: what's on the menu, hear: "Starters, Curries", not_hear: Korma}
    - {say: what curries have you got, hear: [Korma, 3 more], not_hear: [Chicken Korma, Mutton]}
    - {say: what else, hear: Paneer Makhani, not_hear: Korma}
    - {say: how much is number 23, hear: Lamb Rogan Josh is £9.60}
    - {say: do you deliver, hear: LS6}
    - {say: how much is delivery, hear: [£2.50, £30, £12]}
    - {say: a number 99 and a chicken 65, hear: [don't have number 99, a Chicken 65]}

- name: notes an allergy
  now: 2030-03-04 18:00
  turns:
    - {say: "my son's allergic to nuts, is the butter chicken okay?", hear: cashews}
    - say: a chicken tikka for collection at seven
    - say: that's all
    - {say: Nadia, hear: "With a note: my son's allergic to nuts"}
    - {say: yes, stores: {total: "8.20"}, items: [{dish: Chicken Tikka}]}

- name: offers collection when it is too late to deliver
  now: 2030-03-04 22:25
  turns:
    - {say: two mixed grills for delivery, hear: too late to deliver}
    - {say: "that's all, I'll collect", asks: time}
    - {say: as soon as you can, hear: "10:45"}

- name: takes an order for another day once it has closed
  now: 2030-03-04 23:10
  turns:
    - {say: a mixed grill please, hear: too late for today}
    - {say: tomorrow then, hear: Mixed Grill}

- name: takes a postcode before its street, and settles nothing by a question
  now: 2030-03-04 18:00
  turns:
    - say: three curries please
    - {say: "a chicken korma, a lamb bhuna and a veg jalfrezi", not_hear: 3 regular}
    - {say: "and three rice, two pilau and a boiled", hear: [2 portions of Pilau Rice, a portion of Boiled Rice]}
    - {say: what have I got so far, hear: [Lamb Bhuna, Boiled Rice]}
    - {say: that's all, asks: method}
    - {say: how much is delivery, asks: method}
    - {say: "go on then, deliver it", asks: address}
    - {say: "LS4 2AB, 31 Kirkstall Road", asks: time}
    - {say: how long will it be, asks: time}
    - {say: that's fine, hear: "6:45"}
    - {say: Sam, asks: phone}
    - say: 07700 900123
    - {say: can you tell the driver to ring the bell twice, hear: With a note}
    - say: yes
      stores: {address: 31 Kirkstall Road, postcode: LS4 2AB, total: "34.20", delivery_fee: 0}
      items:
        - {dish: Chicken Korma, count: 1}
        - {dish: Lamb Bhuna, count: 1}
        - {dish: Vegetable Jalfrezi, count: 1}
        - {dish: Pilau Rice, count: 2}
        - {dish: Boiled Rice, count: 1}

- name: follows changes of mind
  now: 2030-03-04 18:00
  turns:
    - say: a chicken korma and a pilau rice
    - {say: "no, the lamb korma", hear: Lamb Korma}
    - {say: make the rice mushroom, hear: Mushroom Rice}
    - say: and a number 71 and a number 90
    - {say: take off the 90, hear: taken off the Coke}
    - say: that's all
    - {say: "I'll collect it, name's Dave", asks: time}
    - {say: I'll be there in twenty, hear: "6:20"}
    - say: yes
      stores: {name: Dave, total: "15.90"}
      items: [{dish: Lamb Korma}, {dish: Mushroom Rice}, {dish: Garlic Naan}]

- name: fills two deals at once
  now: 2030-03-04 18:00
  turns:
    - say: two meal for ones
    - say: chicken korma and lamb bhuna
    - {say: both pilau, hear: 2 portions of Pilau Rice}
    - say: one plain one garlic
    - say: "that's it, for collection"
    - {say: can it be ready by seven, asks: name}
    - say: Phil
    - {say: yes, stores: {total: 27, time: "19:00"}}

- name: answers about a dish by a word of its name, and keeps the order beside an allergy
  now: 2030-03-04 18:00
  turns:
    - {say: "my daughter's got a nut allergy, has the korma got nuts in?", hear: almonds}
    - {say: what about the chicken bhuna, hear: mustard}
    - {say: "we'll have that then, and a boiled rice", hear: [Chicken Bhuna, Boiled Rice]}
    - {say: "and a chapati, I'm lactose intolerant", hear: Chapati}

- name: sends a question about an earlier order to a person
  now: 2030-03-04 18:00
  turns:
    - {say: "just checking what time my order's going to be ready", hear: needs a person}
