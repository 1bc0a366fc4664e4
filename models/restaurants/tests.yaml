- name: a search, details and a table
  now: 2030-03-04 09:30
  turns:
    - {say: I'm looking for an Italian restaurant, asks: area}
    - {say: in Midtown, hear: [Brick Oven, Red Vineyard]}
    - {say: the cheaper one, hear: Brick Oven, not_hear: Red Vineyard}
    - {say: what's the address, hear: 310 Main Street}
    - {say: yes please, asks: date}
    - {say: Friday at seven, asks: guests}
    - {say: four of us, asks: name}
    - {say: Dana Whitlock, hear: [Dana Whitlock, "7:00 PM"]}
    - {say: "yes", stores: {restaurant: Brick Oven, date: 2030-03-08, time: "19:00", guests: 4, name: Dana Whitlock}}

- name: the closest, where nothing matches
  now: 2030-03-04 09:30
  turns:
    - {say: I'd like a cheap French restaurant, hear: [closest, Silver Spoon]}

- name: a name that was misheard is spelled
  now: 2030-03-04 09:30
  turns:
    - {say: a table for two at the Copper Pot tomorrow at 8 pm under Okafer, hear: Okafer}
    - {say: the name is wrong, hear: spell}
    - {say: O K A F O R, hear: Okafor}
    - {say: "yes", stores: {name: Okafor}}

- name: a full sitting
  now: 2030-03-04 09:30
  bookings:
    - task: book
      reference: 40417788
      slots: {restaurant: Lighthouse, date: 2030-03-08, time: "19:00", guests: 38, name: Patel}
  turns:
    - {say: a table for six at the Lighthouse on Friday at 7 pm, hear: [fully booked then, "5:00 PM", "9:00 PM"]}
    - {say: Saturday at seven then, asks: name}

- name: looking a table up, and changing it
  now: 2030-03-04 09:30
  bookings:
    - task: book
      reference: 40417788
      slots: {restaurant: Lighthouse, date: 2030-03-08, time: "19:00", guests: 2, name: Patel}
  turns:
    - {say: can you check my reservation, asks: reference}
    - {say: 4 0 4 1 7 7 8 8, hear: [Lighthouse, "7:00 PM"]}
    - {say: I'd like to change my reservation, hear: change}
    - {say: make it for five people, hear: for 5}
    - {say: "yes", stores: {guests: 5, name: Patel}}

- name: a booking is cancelled in the same call
  now: 2030-03-04 09:30
  turns:
    - {say: tell me about the Jade Garden, hear: Chinese}
    - {say: tell me more, hear: 145 Main Street}
    - {say: tomorrow at 7 pm for two people, asks: name}
    - {say: my name is Will Nakamura, hear: Will Nakamura}
    - {say: "yes", stores: {restaurant: Jade Garden}}
    - {say: cancel it, hear: Shall I cancel it}
    - {say: "yes", stores: {}}

- name: a bare word is a name only when one is asked for
  now: 2030-03-04 09:30
  turns:
    - {say: a table at the Copper Pot tomorrow at 8 pm, asks: guests}
    - {say: Okafor, not_hear: Okafor, asks: guests}
    - {say: three, asks: name}
    - {say: "yes", asks: name}
    - {say: Okafor, hear: under the name Okafor}

- name: a question waits until there is a restaurant
  now: 2030-03-04 09:30
  turns:
    - {say: what's the address, not_hear: Mill Lane}
    - {say: the Mango Tree, hear: 51 Bridge Street}

- name: a booking is changed as soon as it is made
  now: 2030-03-04 09:30
  turns:
    - {say: a table for two at the Copper Pot tomorrow at 7 pm under Okafor, hear: Shall I book it}
    - {say: "yes", stores: {time: "19:00"}}
    - say: actually, can I change it to 8 pm
      hear: ["8:00 PM", Shall I change it]
      not_hear: new booking
    - {say: "yes", hear: That's changed, stores: {time: "20:00", guests: 2, name: Okafor}}
    - {say: "wait, cancel that", hear: Shall I cancel it}
    - {say: "yes", stores: {}}
    - {say: Saturday, hear: Which restaurant, not_hear: still stands}

- name: a second booking is no change of the first
  now: 2030-03-04 09:30
  turns:
    - {say: a table for two at the Copper Pot tomorrow at 7 pm under Okafor, hear: Shall I book it}
    - {say: "yes", stores: {time: "19:00"}}
    - {say: I'd like to book another table for Friday at 6 pm, hear: Which restaurant}
