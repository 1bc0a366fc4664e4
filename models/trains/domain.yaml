# An invented railway. feed/ is its GTFS feed; name any other feed in its place.
title: Offhook Rail
timezone: America/New_York
greeting: Thanks for calling Offhook Rail. How can I help?
help: I can give you train times and fares, or reserve tickets. Try "when is the next train from Newport to Riverside".

wording:
  pick: [Which train would you like?, Which one suits you?]
  nearest: ["The closest train is at {option}.", "The nearest train leaves at {option}."]
  no_such_option: I'm afraid there's no such train that day.
  booking: "Your reservation is {values}."

phrases:
  negate: [nothing right now, not right now thanks, that's all for today]
  thankyou: [thanks for your help today]

slots:
  origin:
    table: &feed feed/
    called: [departure station, origin, starting point]
    ask:
      - Where are you leaving from?
      - Which station are you leaving from?
      - Please say just the station that you leave from.
    say: from {value}
    examples:
      - from {origin}
      - from {origin} station
      - I'm at {origin}
      - I'm getting on at {origin}
  destination:
    table: *feed
    differs_from: origin
    called: [destination, arrival station]
    ask:
      - Where are you going?
      - Which station are you going to?
      - Please say just the station that you are going to.
    say: to {value}
    examples:
      - to {destination}
      - to {destination} station
      - I'm getting off at {destination}
  date:
    type: date
    when: future
    called: [date, day]
    ask:
      - What day are you traveling?
      - On which date are you traveling?
      - Please say just the day, such as tomorrow, or March tenth.
    say: on {value}
    examples:
      - on {date}
      - I'm traveling {date}
  time:
    type: time
    called: [time, departure time]
    ask:
      - What time would you like to leave?
      - At about what time?
      - Please say just a time, such as nine in the morning.
    say: at {value}
    examples:
      - at {time}
      - around {time}
      - the {time} train
  tickets:
    type: number
    min: 1
    max: 9
    called: [number of tickets, number of passengers, number of people, number of seats]
    ask:
      - How many tickets?
      - How many people are traveling?
      - Please say just the number of tickets, from one to nine.
    say: with {value} ticket(s)
    examples:
      - "{tickets} tickets"
      - for {tickets} people
  trip:
    values:
      one way: [one way ticket, one way only, a single, single ticket, singles, oneway]
      round trip: [return, returns, return tickets, return ticket, return trip, return journey, return train, roundtrip, both ways, there and back, and back, round trips, two way]
      day return: [day returns, day trip]
    called: [type of trip]
    ask: Is that one way, or a round trip?
    say: "{value}"
    examples:
      - "{trip}"
      - a {trip}
      - just {trip}
      - make it a {trip}
      - it's a {trip}
      - I need a {trip} as well
      - can I add a {trip}
      - what about the {trip}
  return_date:
    type: date
    when: future
    called: [return date, return day, day back]
    ask:
      - What day are you coming back?
      - On which date are you coming back?
      - Please say just the day that you come back, or say one way.
    say: coming back on {value}
    examples:
      - back {return_date}
      - returning {return_date}
      - back on {return_date}
      - and back on {return_date}
      - coming back {return_date}
      - coming back on {return_date}
      - returning on {return_date}
      - return on {return_date}
      - coming home {return_date}
      - home again on {return_date}
      - staying until {return_date}
      - I'd like to come back on {return_date}
      - the return on {return_date}
      - a train back on {return_date}
      - back on {return_date} at {return_time}
      - coming back {return_date} {return_time}
      - returning {return_date} around {return_time}
  return_time:
    type: time
    called: [return time, time back]
    ask:
      - What time would you like to come back?
      - At about what time would you like to start back?
      - Please say just a time for the way back, such as five in the evening.
    say: with the return at {value}
    examples:
      - back {return_time}
      - returning {return_time}
      - back at {return_time}
      - and back at {return_time}
      - coming back at {return_time}
      - coming back around {return_time}
      - coming back in the {return_time}
      - returning at {return_time}
      - return at {return_time}
      - home at {return_time}
      - I'd like to come back at {return_time}
      - the {return_time} back
      - the {return_time} train back
      - a train back at {return_time}
      - coming back at {return_time} on {return_date}
  reference:
    type: digits
    length: 8
    called: [reference, reference number, confirmation number]
    ask:
      - What's your eight-digit reference?
      - Please say the eight digits of your reference, one at a time.
    examples:
      - my reference is {reference}
      - reservation number {reference}

requestable:
  price:
    called: the fare
    examples:
      - how much
      - how much is it
      - what's the fare
      - what will that (run me|set me back|come to)
      - how much does a ticket cost
      - what's the price
      - how much is a ticket from {origin} to {destination}
      - what's the fare to {destination}
    answer: The fare is {price} each way.
  arrival:
    called: the arrival time
    examples:
      - when does it get in
      - when does it arrive
      - what time do I get there
      - what's the arrival time
      - what time does it get to {destination}
    answer: The {time} gets in at {arrival}.
  duration:
    called: the journey time
    examples:
      - how long does it take
      - how long is the trip
      - what's the journey time
      - how long does it take from {origin} to {destination}
    answer: It takes {duration}.
  line:
    called: the line
    examples:
      - which line is that
      - what does it say on the front of the train
      - which direction is it going
    answer: It's the {route}, toward {headsign}.
  stations:
    called: the stations
    examples:
      - which station does it leave from
      - what's the name of the departure station
      - where do I catch the train
      - which station does it arrive at
      - where do I get off
      - where does it leave from
      - where does the train go from
      - where does it come in
      - what station am I departing from
      - which stations does it use
      - where does it terminate
      - at what station does the trip end
    answer: You get on at {origin}, and off at {destination}.
  changes:
    called: changing trains
    examples:
      - is it direct
      - do I have to change trains
      - are there any transfers
    answer: Every train that I offer is direct.
  first_and_last:
    called: when trains run
    examples:
      - when is the last train
      - what time is the first train
      - how late do the trains run
      - how often do the trains run
    answer: On weekdays, trains run hourly from about 6 in the morning until 10 at night. On weekends they run every 90 minutes, with a late one on Friday and Saturday nights.
  bicycles:
    called: bicycles, luggage and pets
    examples:
      - can I bring my bike
      - are bicycles allowed
      - can I take my dog on the train
      - is there room for luggage
    answer: Bicycles, luggage and pets all travel free.
  payment:
    called: paying
    examples:
      - how do I pay
      - can I pay by card
      - where do I pick up the tickets
    answer: You pay when you collect your tickets at the station.
  classes:
    called: classes of ticket
    examples:
      - is there a first class
      - can I get a refundable fare
      - do you have business class seats
    answer: There's one class and one fare, and you can cancel for free.

tasks:
  times:
    slots: [origin, destination]
    optional: [date, time]
    search: &timetable
      table: *feed
      match: [origin, destination]
      nearest: time
      price: price
      per: tickets
      option: the {time}
      nothing: I'm afraid I have no direct train {values}.
    leads_to: reserve
    question: Would you like tickets?
    examples:
      - I'd like some train times
      - I'm looking for a train
      - can you find me a train
      - I want to search for trains
      - help me look up the train schedule
      - I have a question about the timetable
      - when is the next train
      - when is the next train to {destination}
      - when's the next train from {origin} to {destination}
      - what trains are there from {origin} to {destination} on {date}
      - is there a train to {destination} around {time}
      - are there any trains from {origin} {date} {time}
      - what time do trains leave {origin} for {destination}
      - I need to get to {destination} from {origin}
      - I'd like to go to {destination} by train
      - I need a train from {origin} to {destination} {date} at {time}
      - I'm planning a trip and want to see what trains are available
      - look for tickets for {date}
      - can you look up a train for me
      - search for seats to {destination} on {date}
      - how do I get to {destination}
  reserve:
    slots: [origin, destination, date, time, tickets]
    optional: [trip, return_date, return_time]
    search: *timetable
    returns:
      trip: trip
      date: return_date
      time: return_time
      read_back: That's {tickets} return ticket(s) from {origin} to {destination}, on {date} at {time}, and back on {return_date} at {return_time}, for {total} in all.
    read_back:
      - That's {tickets} ticket(s) from {origin} to {destination}, on {date}, at {time}, for {total} in all.
      - So, {origin} to {destination} on {date} at {time}, {tickets} ticket(s), {total} in all.
    question: Shall I reserve that?
    done: That's reserved. Collect and pay at {origin}. Your reference is {reference}.
    examples:
      - I'd like to book a ticket
      - I want to reserve tickets
      - I'd like to make a reservation
      - can you book me a seat on the train
      - I need train tickets
      - book it
      - book that train
      - get me tickets for that one
      - I'd like to book a ticket from {origin} to {destination}
      - I need {tickets} tickets to {destination}
      - book {tickets} seats on it
      - a ticket for {tickets}
      - a {trip} to {destination}
      - I'd like a {trip} from {origin} to {destination} on {date}
      - "{tickets} {trip} to {destination}"
      - I need tickets to {destination} on {date} coming back on {return_date}
      - I need tickets for {date}
      - "{tickets} tickets from {origin} to {destination} {date} at {time}"
      - reserve {tickets} seats from {origin} to {destination} on {date}
      - I'd like a ticket to {destination} for {date} around {time}
  change:
    changes: reserve
    slots: [reference]
    examples:
      - I need to change my reservation
      - can I change my tickets
      - I want to move my existing booking
      - change reservation {reference}
      - I'd like to add a {trip} to my reservation
  cancel:
    cancels: reserve
    slots: [reference]
    examples:
      - I'd like to cancel my reservation
      - cancel my tickets
      - I need to cancel a booking
      - cancel reservation {reference}

examples:
  - from {origin} to {destination}
  - "{origin} to {destination}"
  - to {destination} from {origin}
  - "{origin} to {destination} {date}"
  - leaving {origin} on {date}
  - I'm at {origin} and I'm going to {destination}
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
  - leaving {date} and coming back on {return_date}
  - out on {date} and back on {return_date}
  - going {date} returning {return_date}
  - from {date} until {return_date}
  - "{date} at {time} coming back at {return_time}"
  - out at {time} and back at {return_time}
  - "{date} at {time} and back {return_date} at {return_time}"
  - "{origin} to {destination} {date} {time} returning {return_date} {return_time}"
  - "{trip} from {origin} to {destination}"
  - can I get a train back from {origin} at {return_time}
  - I also need to get back to {destination} on {return_date}
  - is there a train back from {origin}
  - I'm not coming back
  - I don't need the train back
  - coming back the same day
  - just the way back
  - change the return to {return_date}
  - move the train back to {return_time}
  - make the way back {return_time}
  - change the way out to {date}
  - move the outbound train to {time}
  - I'd rather leave on {date}
  - go out at {time} instead
