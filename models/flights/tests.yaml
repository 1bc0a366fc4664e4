- name: a booking, with a question and a correction
  now: 2030-03-04 09:30
  turns:
    - {say: I'd like to book a flight from Boston to Denver, asks: date}
    - {say: can I bring a bag, hear: one checked bag, asks: date}
    - {say: Friday at 10 am, asks: passengers}
    - {say: two, hear: [Boston, Denver, "10:00 AM"]}
    - {say: "yes, but make it three", hear: 3 passengers}
    - {say: "yes", stores: {origin: Boston, destination: Denver, date: 2030-03-08, passengers: 3}}

- name: a departure is picked from an enquiry's list by its time
  now: 2030-03-04 09:30
  turns:
    - {say: what flights are there from Boston to Denver, hear: ["7:30 AM", "8:15 PM"]}
    - {say: the eight fifteen, hear: "8:15 PM", not_hear: ["7:30 AM", around]}
    - {say: "yes", asks: date}

- name: a booking is changed and cancelled in the call that made it
  now: 2030-03-04 09:30
  turns:
    - {say: book two seats from Boston to Denver on Friday at 10 am, hear: Shall I book it}
    - {say: "yes", stores: {time: "10:00"}}
    - {say: can I change it to 8:15 pm, hear: ["8:15 PM", Shall I change it]}
    - {say: "yes, change it", stores: {time: "20:15"}}
    - {say: please cancel that, hear: Shall I cancel it}
    - {say: "yes, please cancel it", stores: {}, hear: cancelled}

- name: an earlier booking is looked up by its reference
  now: 2030-03-04 09:30
  bookings:
    - task: book
      reference: 40417788
      slots: {origin: Miami, destination: Dallas, date: 2030-03-06, time: "08:00", passengers: 1}
  turns:
    - {say: I'd like to check my booking, asks: reference}
    - {say: 4 0 4 1 7 7 8 8, hear: [Miami, Dallas]}
