# An invented hair salon. services.csv and staff.csv are its diary.
title: Offhook Salon
timezone: America/New_York
greeting: Thanks for calling Offhook Salon. What can I book for you?
help: I can book, check, move or cancel an appointment, and tell you our prices. Try "a trim with Marcus on Thursday".
hours: {mon-fri: 09:00-19:00, saturday: 09:00-17:00}
holidays: [01-01, 07-04, 12-25]

wording:
  booking: "You have an appointment {values}."
  other_booking: "You already have an appointment {values}."
  not_found: I can't find an appointment with those details.
  suggest: That sounds like our {value}. Shall I book that?

slots:
  service:
    table: services.csv
    many: true
    values:
      trim: [trimmed, tidy up, dusting]
      haircut: [cut, hair cut, women's cut, ladies' cut, restyle]
      bang trim: [bangs, fringe, fringe trim, bangs trimmed, bangs cut]
      men's cut: [men's haircut, gents cut, buzz cut, fade, clipper cut]
      kid's cut: [kid's haircut, child's cut, children's cut, child's haircut]
      color: [colour, colored, coloring, hair color, full color, all over color, dye, dyed, tint]
      root touch-up: [roots, root color, regrowth]
      highlights: [foils, lowlights, highlighted]
      perm: [permed, permanent wave]
      deep conditioning: [conditioning, conditioning treatment, hair mask]
      blowout: [blow out, blow dry, wash and blow dry, wash and style]
      updo: [up do]
      beard trim: [beard, beard trimmed]
    descriptions:
      trim: [take off the split ends, an inch off the ends]
      haircut: [my hair is too long and needs a new shape, I want to go short]
      color: [cover my gray, I want to go blonde or darker]
      perm: I want curls that last
      deep conditioning: my hair is dry and damaged
      updo: my hair pinned up for a wedding or a prom
    called: [service, treatment]
    ask:
      - What would you like to have done?
      - Which service, such as a trim, a haircut, color or a blowout?
    say: for a {value}
  stylist:
    table: staff.csv
    called: [stylist, hairdresser]
    ask:
      - Is there a stylist you'd like, or will anyone do?
      - Nadia, Marcus, Yolanda, or anyone?
    say: with {value}
  date:
    type: date
    when: future
    called: [day, date]
    ask: What day would you like to come in?
    say: on {value}
  time:
    type: time
    ask: What time would suit you?
    say: at {value}
  name:
    type: name
    ask: What name shall I put it under?
    say: under the name {value}
  phone:
    type: phone
    called: [phone number, number]
    ask: And your phone number?
    say: with phone number {value}

requestable:
  price:
    called: the price
    examples: [how much is it, what do you charge, "how much is a {service}"]
    answer: For a {service}, it's {price}.
  duration:
    called: how long it takes
    examples: [how long will it take, how much time should I allow, "how long does {service} take"]
    answer: For a {service}, allow {duration}.
  services:
    called: our services
    examples: [what services do you offer, what kinds of treatment do you do]
    answer: We do cuts, trims, color, highlights, balayage, perms, blowouts and updos.
  stylists:
    called: our stylists
    examples: [who are your stylists, who works there]
    answer: Our stylists are Nadia, Marcus and Yolanda.
  opening:
    called: our opening hours
    examples: [when are you open, what time do you close, are you open on weekends]
    answer: We're open {hours}.
  address:
    called: where we are
    examples: [where are you, what's your address, is there parking]
    answer: We're at 48 Linden Avenue, with parking on the street.
  payment:
    called: how to pay
    examples: [do you take cards, can I pay cash, do I need a deposit]
    answer: You pay at the salon, by card or in cash. There's no deposit.

tasks:
  book:
    slots: [service, stylist, date, time, name, phone]
    diary:
      services: services.csv
      staff: staff.csv
      who: stylist
      notice: 30 minutes
      ahead: 1 year
    read_back: That's a {service} with {stylist} on {date}, from {time} to {end}, for {name}, phone number {phone}.
    question: Shall I book it?
    done: You're booked with {stylist} on {date} at {time}. To change it, call with the same name and number.
    examples:
      - I'd like to make an appointment
      - I need to get my hair done
      - can you fit me in
  look_up:
    looks_up: book
    slots: [name, phone]
    examples: [when is my appointment, I'd like to check my booking]
  move:
    changes: book
    slots: [name, phone]
    examples: [I need to change my appointment, can I reschedule, I'd like to move my booking]
  cancel:
    cancels: book
    slots: [name, phone]
    examples: [I'd like to cancel my appointment, I need to cancel]
