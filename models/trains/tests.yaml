- name: the next train, and questions about it
  now: 2030-03-04 09:30
  turns:
    - {say: when's the next train from Newport to Riverside, hear: ["10:00 AM", "11:00 AM"]}
    - {say: the first one, hear: "10:00 AM"}
    - {say: when does it get in, hear: "10:44 AM"}
    - {say: how much, hear: $8}
    - {say: the next one, hear: "11:00 AM"}
    - {say: yes please, asks: date}
    - {say: today, asks: tickets}
    - {say: two, hear: ["11:00 AM", $16]}
    - {say: "yes", stores: {origin: Newport, destination: Riverside, time: "11:00", tickets: 2}}

- name: tickets in one breath, by the weekend timetable
  now: 2030-03-04 09:30
  turns:
    - {say: three tickets from Kingston to Springfield on Saturday at 9:20 am, hear: ["9:21 AM", $36]}
    - {say: is there anything later, hear: "10:51 AM"}
    - {say: "yes", stores: {date: 2030-03-09, time: "10:51"}}

- name: Friday's night train leaves on Saturday
  now: 2030-03-08 23:30
  turns:
    - {say: is there a train from Newport to Ashford, hear: "12:10 AM"}

- name: Christmas has the weekend timetable
  now: 2030-12-20 10:00
  turns:
    - {say: what trains are there from Newport to Lakewood on December 25th, hear: "7:30 AM", not_hear: "6:00 AM"}

- name: cancelling by reference
  now: 2030-03-04 09:30
  bookings:
    - task: reserve
      reference: 40417788
      slots: {origin: Newport, destination: Ashford, date: 2030-03-06, time: "08:00", tickets: 1}
  turns:
    - {say: I need to cancel my tickets, asks: reference}
    - {say: 4 0 4 1 7 7 8 8, hear: [Ashford, cancel]}
    - {say: "yes", stores: {reference: 40417788}}

- name: a time back without a day is on the same day
  now: 2030-03-05 09:30
  turns:
    - {say: "two tickets from Newport to Riverside Monday at 8am, coming back at 5pm", hear: ["8:00 AM", "4:51 PM", $32]}
    - {say: is there a later train out, hear: ["9:00 AM", "4:51 PM"]}
    - {say: and a later one back, hear: ["9:00 AM", "5:51 PM"]}
    - {say: "yes", stores: {date: 2030-03-11, time: "09:00", return_date: 2030-03-11, return_time: "17:51"}}

- name: a train back is added to the booking just made, and taken off
  now: 2030-03-04 09:30
  turns:
    - {say: one ticket from Newport to Riverside on Friday at 9 am}
    - {say: "yes", stores: {date: 2030-03-08}}
    - {say: "Can I get a train back from Riverside at 6pm?", hear: ["5:51 PM", $16, Shall I change it]}
    - {say: "yes", stores: {origin: Newport, return_date: 2030-03-08, return_time: "17:51"}}
    - {say: cancel my return ticket, hear: all of it}
    - {say: "no, just the way back", hear: [one way, $8, Shall I change it]}
    - {say: "yes", stores: {total: 8}}

- name: a return on request, with a wish for the way back
  now: 2030-03-04 09:30
  turns:
    - {say: a return to Kingston, asks: origin}
    - {say: from Newport tomorrow at 9 am, asks: return_date}
    - {say: the same day, asks: return_time}
    - {say: after five, hear: [way back, "5:14 PM", "6:14 PM"]}
    - {say: the second one, asks: tickets}
    - {say: two, hear: ["6:14 PM", $18]}
    - {say: "no, just one way", hear: $9, not_hear: "6:14 PM"}
