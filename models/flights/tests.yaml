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

- name: a return in one sentence, with both flights and the whole fare
  now: 2030-03-04 09:30
  turns:
    - {say: two seats from Boston to Denver, asks: date}
    - {say: leaving the tenth and coming back on the fourteenth, asks: time}
    - {say: 10 am, asks: return_time}
    - {say: 3:30 pm, hear: [March 10, March 14, "$1,016"]}
    - say: "yes"
      hear: [flight 1530, flight 2135]
      stores: {date: 2030-03-10, return_date: 2030-03-14, return_time: "15:30", total: 1016}

- name: the day back is counted from the day out
  now: 2030-03-04 09:30
  turns:
    - {say: I need a round trip from Boston to Denver on June tenth at 10 am, asks: return_date}
    - {say: the fourteenth, hear: June 14}
    - {say: "no, June second", hear: after you arrive, asks: return_date}
    - {say: Saturday, hear: June 15}

- name: back a week later leaves the way out as it was said
  now: 2030-03-04 09:30
  turns:
    - {say: Boston to Denver on Friday at 10 am coming back a week later, hear: [March 8, March 15], asks: return_time}

- name: a return is asked for at the read-back, and dropped again
  now: 2030-03-04 09:30
  turns:
    - {say: book two seats from Boston to Denver on Friday at 10 am, not_hear: [back, return]}
    - {say: make it a return, asks: return_date}
    - {say: Sunday at 11:15 am, hear: [March 10, "11:15 AM", $956]}
    - {say: "no, Monday", hear: [March 8, March 11]}
    - {say: I don't need the flight back, hear: [one way, $538], not_hear: March 11}
    - {say: "yes", stores: {total: 538}}

- name: a flight home is one way
  now: 2030-03-04 09:30
  turns:
    - {say: I need a flight back to Boston from Denver on Friday at 11:15 am, not_hear: coming back}

- name: the way back is moved after the way out has flown
  now: 2030-03-07 09:30
  bookings:
    - task: book
      reference: 40417788
      slots: {origin: Boston, destination: Denver, date: 2030-03-06, time: "10:00", passengers: 1, flight: 1530,
              arrival: "12:05", price: 269, return_date: 2030-03-09, return_time: "07:30", return_flight: 2133}
  turns:
    - {say: I need to change my flight, asks: reference}
    - {say: 4 0 4 1 7 7 8 8, hear: [March 6, March 9]}
    - {say: I'd like to come back on Sunday, hear: [March 6, March 10, $508]}
    - {say: "yes", stores: {date: 2030-03-06, return_date: 2030-03-10}}

- name: to push a flight back is not to come back
  now: 2030-03-04 09:30
  turns:
    - {say: book two seats from Boston to Denver on Friday at 10 am}
    - {say: can you push it back to Saturday, hear: [March 9, $538], not_hear: March 8}
    - {say: "sorry, back to Friday", hear: [March 8, $538]}
    - {say: "yes", stores: {date: 2030-03-08}}
    - {say: can I move the flight back a day, hear: [March 9, $538], not_hear: March 8}

- name: the time back is no time for the way out
  now: 2030-03-04 09:30
  turns:
    - {say: I'd like to fly from Miami to Boston on Saturday and return Tuesday evening, hear: March 12, asks: time}
