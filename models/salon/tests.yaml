- name: a named stylist, and a service added afterwards
  now: 2030-03-04 09:30
  turns:
    - {say: I'd like a trim with Marcus on Friday at ten, asks: name}
    - {say: Dana Whitlock, asks: phone}
    - {say: 412 555 0188, hear: [a trim with Marcus, 10:00 AM to 10:30 AM]}
    - {say: "yes", stores: {service: trim, stylist: Marcus, date: 2030-03-08, time: "10:00", end: "10:30"}}
    - {say: can you add a beard trim to that, hear: trim and beard trim}
    - {say: "yes", stores: {service: "trim, beard trim", time: "10:00", end: "10:45", price: "40"}}

- name: a two-hour color is not booked over
  now: 2030-03-04 09:30
  bookings:
    - {task: book, reference: "20304050", slots: {service: color, stylist: Nadia, date: 2030-03-05, time: "10:00"}}
  turns:
    - {say: a trim with Nadia tomorrow at half past ten, hear: "9:30 AM", not_hear: "10:00 AM"}

- name: the earliest, with anyone but one
  now: 2030-03-04 09:30
  turns:
    - {say: I need my roots done, asks: stylist}
    - {say: anyone but Nadia, asks: date}
    - {say: the earliest you have, hear: [11:00 AM with Yolanda, March 4]}
    - {say: "yes", asks: name}

- name: somebody who is off, or does not do it
  now: 2030-03-04 09:30
  turns:
    - {say: a perm with Marcus, hear: Marcus doesn't do that, asks: stylist}
    - {say: Nadia then, asks: date}
    - {say: Saturday, hear: [Nadia isn't available, "Monday, March 11"]}

- name: a question about a service books none
  now: 2030-03-04 09:30
  turns:
    - {say: I'd like a haircut tomorrow at 3 pm, asks: name}
    - {say: how much is a perm, hear: $110}
    - {say: and how long does balayage take, hear: 3 hours}
    - {say: Sam Okafor, asks: phone}
    - {say: 412 555 0123, hear: a haircut with Nadia}
    - {say: could I have someone else, hear: a haircut with Marcus}

- name: a booking that is moved does not block itself
  now: 2030-03-04 09:30
  bookings:
    - task: book
      reference: "20304050"
      slots: {service: color, stylist: Nadia, date: 2030-03-05, time: "10:00", name: Dana Whitlock, phone: "4125550188"}
  turns:
    - {say: I need to move my appointment, asks: name, hear: What name is it under?}
    - {say: Dana Whitlock, asks: phone}
    - {say: 412 555 0188, hear: for a color with Nadia}
    - {say: half an hour later, hear: 10:30 AM to 12:30 PM}
    - {say: "yes", stores: {time: "10:30", end: "12:30"}}

- name: two people are booked one after the other
  now: 2030-03-04 09:30
  turns:
    - {say: a trim for me and a haircut for my husband on Friday at ten, hear: one at a time, asks: name}
    - {say: "Dana Whitlock, 412 555 0188", hear: a trim with}
    - {say: "yes", stores: {service: trim, time: "10:00"}, hear: [men's cut, "10:30 AM"]}
    - {say: "yes", asks: name}
    - {say: Sam Whitlock, hear: 412-555-0188}
    - {say: "yes", stores: {service: men's cut, date: 2030-03-08, time: "10:30", name: Sam Whitlock}}

- name: a price is asked, and nothing is booked
  now: 2030-03-04 09:30
  turns:
    - {say: what would highlights set me back, hear: [from $130, like to book]}
    - {say: and a perm?, hear: $110}
    - {say: do you do pedicures, hear: we don't have pedicures}
