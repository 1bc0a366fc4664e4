- name: who is on duty, and an appointment
  now: 2030-03-04 09:30
  turns:
    - {say: who's on duty in dermatology, hear: Tuesdays and Thursdays}
    - {say: yes please, asks: date}
    - {say: Wednesday, hear: nothing free, asks: date}
    - {say: Thursday at ten, asks: born}
    - {say: May second nineteen sixty five, asks: phone}
    - {say: 412 555 0171, hear: ["10:00 AM", "1965"]}
    - {say: "yes", stores: {department: dermatology, date: 2030-03-07, time: "10:00", born: 1965-05-02, phone: 4125550171}}

- name: opening hours, and no advice
  now: 2030-03-04 22:00
  turns:
    - {say: when are you open, hear: Monday to Friday}
    - {say: what should I take for a sore back, hear: can't give medical advice}

- name: a complaint suggests a department, which the caller confirms
  now: 2030-03-04 09:30
  turns:
    - {say: I need an appointment, asks: department}
    - {say: my knee has been killing me, hear: [can't give medical advice, physical therapy]}
    - {say: yes please, asks: date}

- name: an emergency comes before anything else
  now: 2030-03-04 09:30
  turns:
    - {say: "it's not an emergency, I need to see a family doctor", not_hear: 9 1 1, asks: date}
    - {say: tomorrow but wait my husband won't wake up, hear: call 9 1 1 now}

- name: moving an appointment needs the date of birth and the phone number
  now: 2030-03-04 09:30
  bookings:
    - task: book
      reference: 40417788
      slots: {department: eye care, date: 2030-03-07, time: "10:00", born: 1965-05-02, phone: 4125550171}
  turns:
    - {say: I need to reschedule my appointment, asks: born}
    - {say: May 2nd 1965, asks: phone}
    - {say: 412 555 0199, hear: can't find, not_hear: eye care}
    - {say: May 2nd 1965, asks: phone}
    - {say: 412 555 0171, hear: eye care}
    - {say: make it 2 pm, hear: "2:00 PM"}
    - {say: "yes", stores: {time: "14:00"}}
