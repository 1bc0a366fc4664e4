# An invented clinic. It gives no medical advice, and its check for emergencies is no triage.
title: Offhook Clinic
timezone: America/New_York
greeting: Offhook Clinic. In an emergency, hang up and call 9 1 1. Otherwise, how can I help?
help: I can book, check, move or cancel an appointment, and tell you who is on duty. Try "an appointment in dermatology on Thursday".
hours: {mon-fri: 08:00-18:00, saturday: 09:00-12:00}
holidays: [01-01, 07-04, 12-25]
transcripts: false
emergency:
  number: 9 1 1
  examples:
    - I need help right now
    - used the epipen

wording:
  emergency: This may be an emergency. Please hang up and call {emergency_number} now.
  nearest: ["The closest free time is {option}.", "The nearest I have is {option}."]
  none_left: That department has nothing free on {value}.
  booking: "You have an appointment {values}."
  other_booking: "This patient already has an appointment {values}."
  passed: That appointment has passed, and I have nothing upcoming with those details.
  # An emergency that matches no phrase mostly ends up in one of these.
  noted: I'll make a note of that. In an emergency, hang up and call 9 1 1.
  not_understood: Sorry, I didn't catch that. In an emergency, hang up and call 9 1 1.
  not_understood_2: Sorry, I still didn't get that. I can help with appointments, but I can't give medical advice.
  cannot_help: I can help with appointments, but not with that. In an emergency, hang up and call 9 1 1.
  unanswered: I'm afraid I don't have an answer to that. In an emergency, hang up and call 9 1 1.
  suggest: I can't give medical advice, but people usually book {value} for that. Shall we go with that?
  not_found: I can't find an appointment with those details.

phrases:
  dontcare: [what times do you have, what do you have, what times are free, what's available]
  negate: [nothing right now, not right now thanks, that's all for today]
  thankyou: [thanks for your help today]

slots:
  department:
    values:
      general practice: [GP, general practitioner, family doctor, family medicine, primary care, regular doctor, normal doctor,
                         ordinary doctor, general doctor, general medicine, check-up, physical]
      pediatrics: [pediatrician, children's doctor, kids doctor]
      dermatology: [dermatologist, skin doctor, skin specialist, skin]
      gynecology: [gynecologist, OB GYN, women's health]
      eye care: [eye doctor, eye specialist, ophthalmologist, ophthalmology, optometrist, eye exam, eyes]
      ear nose and throat: [ENT, ENT specialist, ear doctor, ear people, ear specialist, hearing test]
      physical therapy: [physical therapist, physiotherapy, physiotherapist, physio]
    descriptions:
      general practice:
        - a cough, a cold or the flu
        - a fever, or feeling tired and run down
        - headaches or dizziness
        - an upset stomach or a tummy ache
        - blood pressure, cholesterol or diabetes
        - a yearly physical or a flu shot
        - anxiety, low mood or trouble sleeping
      pediatrics:
        - my baby or toddler is unwell
        - my child has a fever
        - a child's vaccinations, feeding or growth
      dermatology:
        - a rash on the arm, leg or body
        - itchy, dry or flaky patches, eczema or psoriasis
        - acne, spots or warts
        - a mole that has changed
        - hair loss or a nail problem
      gynecology:
        - painful, heavy or missed periods
        - I may be pregnant
        - birth control, a pap smear or menopause
      eye care:
        - blurry vision or trouble reading
        - a red, sore or watery eye
        - new glasses or contact lenses
      ear nose and throat:
        - an earache or blocked ears
        - trouble hearing, or ringing in the ears
        - a sore throat, tonsils or a hoarse voice
        - sinus trouble, a blocked nose or nosebleeds
      physical therapy:
        - a bad back or a stiff neck
        - a sore knee, hip or shoulder
        - a sprained ankle, pulled muscle or sports injury
        - exercises after an operation
    called: [department, kind of doctor, specialty]
    ask:
      - Which department, or what kind of doctor?
      - We have general practice, pediatrics, dermatology, gynecology, eye care, physical therapy, and ear, nose and throat. Which would you like?
      - Please say just the department. If you aren't sure, say general practice.
    say: in {value}
    examples:
      - in {department}
      - with a {department}
      - the {department} department
      - I need a {department}
      - it's about my {department}
  date:
    type: date
    when: future
    called: [day, date, appointment date]
    ask:
      - What day would you like to come in?
      - On which date would you like the appointment?
      - Please say just the day, such as next Tuesday, or March tenth.
    say: on {value}
    examples:
      - on {date}
      - for {date}
      - I can come in {date}
      - I'm free {date}
  time:
    type: time
    called: [time]
    ask:
      - What time would suit you?
      - At about what time?
      - Please say just a time, such as ten in the morning.
    say: at {value}
    examples:
      - at {time}
      - around {time}
      - for {time}
  born:
    type: date
    when: past
    sensitive: true
    called: [date of birth, birth date, birthday]
    ask:
      - What's the patient's date of birth, with the year?
      - On what date was the patient born?
      - Please say the month, day and year of birth, such as May second, nineteen eighty.
    say: born {value}
    examples:
      - born {born}
      - I was born on {born}
      - my date of birth is {born}
      - her birthday is {born}
  phone:
    type: phone
    length: 10
    sensitive: true
    called: [phone number, number, telephone number]
    ask:
      - And the phone number?
      - Please say the ten digits of the phone number, starting with the area code.
    say: with phone number {value}
    examples:
      - my number is {phone}
      - you can reach me at {phone}
      - phone {phone}

requestable:
  advice:
    called: medical advice
    examples:
      - can you give me some medical advice
      - what should I take for a headache
      - is it safe to take ibuprofen with my medication
      - how much tylenol can I give my child
      - should I be worried about this rash
      - do you think it's serious
      - what's wrong with me
      - what do these symptoms mean
      - how do I treat a cough
      - what should I do about my fever
      - is this normal
      - should I stop taking my pills
      - what dose do I need
      - could it be an infection
      - what should I take for the pain
      - what should I take for a bad back
      - what can I take for a cold
      - what can I put on a sore knee
      - what medicine is good for an upset stomach
      - do I need antibiotics for this
      - do I need stitches
      - should I put ice on it
      - can I drink while I'm on these tablets
      - is it dangerous
      - can I take these two medicines together
      - can I take vitamins with antibiotics
      - my foot hurts so what do I do
      - he has a temperature what can I do
      - is this lump something bad
      - is it contagious
      - what would you recommend for allergies
      - can you tell me what I have
      - do you think I have the flu
      - why does my ear hurt
      - what are the side effects
      - what should I do if it gets worse
      - how long should a sore throat last
    answer: I can't give medical advice, but I can book you in with a doctor who can. In an emergency, hang up and call 9 1 1.
  opening:
    called: our opening hours
    examples:
      - when are you open
      - what are your opening hours
      - what time do you close
      - are you open on weekends
      - how late are you open
    answer: We're open {hours}.
  departments:
    called: our departments
    examples:
      - what departments do you have
      - what kinds of doctors are there
      - which specialties do you offer
      - what services does the clinic have
    answer: We have general practice, pediatrics, dermatology, gynecology, eye care, physical therapy, and ear, nose and throat.
  address:
    called: where we are
    examples:
      - where are you
      - what's the address
      - where is the office located
      - how do I get to the clinic
      - is there parking
      - what's her address
      - where is his office
      - can you give me the street address
      - where are they located
      - where is it
    answer: We're at 200 Orchard Street, with free parking behind the building.
  phone:
    called: our phone number
    examples:
      - what's your phone number
      - how can I contact the office
      - can I have their number
      - what's the doctor's phone number
      - I'd like his telephone number
      - do you have a contact number for her
      - what's the phone number there
      - what number do I call to reach the doctor
    answer: This number reaches every department. Say operator for the front desk.
  cost:
    called: the cost
    examples:
      - how much is a visit
      - what does it cost
      - do you take my insurance
      - is it covered by Medicare
    answer: We take most insurance. Without it, a visit is 90 dollars.
  what_to_bring:
    called: what to bring
    examples:
      - what documents do I bring
      - do I need to bring anything
      - do I need my ID
    answer: Please bring a photo ID, your insurance card and a list of your medicines.
  records:
    called: prescriptions and results
    examples:
      - I need a refill
      - can I renew my prescription
      - are my test results back
      - I'm calling about my lab results
      - I need a copy of my records
    answer: The front desk handles prescriptions, results and records. Say operator to reach them.

tasks:
  book:
    slots: [department, date, time, born, phone]
    diary: {services: departments.csv, staff: rota.csv, what: department, who: doctor}
    read_back: That's {department} on {date} at {time}, for the patient born {born}, phone number {phone}.
    question: Shall I book it?
    done: You're booked for {date} at {time}. To change it, call with the same date of birth and phone number.
    examples:
      - I'd like to make an appointment
      - I need to see a doctor
      - can I book a visit
      - I want to schedule an appointment
      - can you fit me in
      - I'm not feeling well and want to be seen
      - my son needs an appointment
      - it's not an emergency, I just need an appointment
      - book it
      - set up an appointment with them
      - how about an appointment on {date}
      - try booking it for {time}
      - book me for {date}
      - I'd like to schedule a visit on {date}
      - I want to visit the doctor on {date}
      - I need to see a {department}
      - I'd like an appointment in {department}
      - book me in with the {department} on {date}
      - do you have any appointments {date}
      - is the {department} free {date} {time}
      - can I come in {date} at {time}
      - I need an appointment with a {department} {date} around {time}
  on_duty:
    slots: [department]
    search:
      table: departments.csv
      match: [department]
      pick: department
      option: "{on_duty}"
    leads_to: book
    question: Would you like an appointment?
    examples:
      - who is on duty
      - which doctor is in
      - who's working today
      - I'm looking for a doctor
      - can you help me find a specialist
      - who is on duty in {department}
      - which days is the {department} in
      - when does the {department} work
      - do you have a {department}
      - I'm looking for a {department}
  look_up:
    looks_up: book
    slots: [born, phone]
    examples:
      - when is my appointment
      - I'd like to check my appointment
      - I forgot what time my appointment is
      - can you look up my booking
      - do I have anything booked
  move:
    changes: book
    slots: [born, phone]
    examples:
      - I need to change my appointment
      - can I reschedule
      - I'd like to move my appointment
      - I need to rebook my visit for another day
  cancel:
    cancels: book
    slots: [born, phone]
    examples:
      - I'd like to cancel my appointment
      - cancel my visit
      - I need to cancel
      - I can't come so please cancel my booking

examples:
  - "{department} on {date}"
  - "{date} at {time}"
  - "{date} {time}"
  - "{time} on {date}"
  - what about {time}
  - what about the {time}
  - no make it {time}
  - book it for {time}
  - change the booking to {time}
  - in the {time} on {date}
  - can we do {time} on {date} instead
  - what about {date}
  - born {born} and my number is {phone}
