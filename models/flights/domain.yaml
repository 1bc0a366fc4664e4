# An invented airline. Its timetable runs every day and serves every pair of these cities.
title: Offhook Air
timezone: America/New_York
greeting: Thanks for calling Offhook Air. How can I help?
help: I can tell you about our flights, book one, or check, change or cancel a booking. Try "a flight from Boston to Denver on Friday morning".

types:
  city:
    Albuquerque: []
    Atlanta: []
    Austin: []
    Baltimore: []
    Boston: [logan]
    Charlotte: []
    Chicago: [o'hare]
    Cleveland: []
    Dallas: [dallas fort worth, fort worth]
    Denver: []
    Detroit: []
    Houston: []
    Indianapolis: []
    Kansas City: []
    Las Vegas: [vegas]
    Los Angeles: [LA, LAX]
    Memphis: []
    Miami: []
    Minneapolis: []
    Nashville: []
    New Orleans: []
    New York: [new york city, NYC, JFK]
    Orlando: []
    Philadelphia: [philly]
    Phoenix: []
    Pittsburgh: []
    Portland: []
    Salt Lake City: [salt lake]
    San Diego: []
    San Francisco: [san fran, SFO]
    Seattle: []
    Washington: [washington DC, DC]

slots:
  origin:
    type: city
    called: [departure city, origin, starting point]
    ask:
      - Where are you flying from?
      - Which city are you leaving from?
      - Please say just the city that you leave from, such as Boston.
    say: from {value}
    examples:
      - from {origin}
      - I'm leaving from {origin}
      - I'm in {origin}
      - out of {origin}
  destination:
    type: city
    differs_from: origin
    called: [destination, arrival city]
    ask:
      - Where are you flying to?
      - Which city are you going to?
      - Please say just the city that you are going to, such as Denver.
    say: to {value}
    examples:
      - to {destination}
      - I'm going to {destination}
      - I need to get to {destination}
  date:
    type: date
    when: future
    called: [date, day]
    ask:
      - What day would you like to fly?
      - On which date are you flying?
      - Please say just the day, such as next Friday, or March tenth.
    say: on {value}
    examples:
      - on {date}
      - I'd like to leave {date}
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
      - about {time} would be good
      - something close to {time}
  passengers:
    type: number
    min: 1
    max: 9
    called: [number of passengers, passengers, number of people, number of seats]
    ask:
      - How many passengers?
      - How many people are flying?
      - Please say just the number of passengers, from one to nine.
    say: for {value} passenger(s)
    examples:
      - "{passengers} passengers"
      - "{passengers} people"
      - "{passengers} adults"
      - there are {passengers} of us
      - for {passengers}
  trip:
    values:
      one way: [one way ticket, one way only, a single, single ticket, singles, oneway]
      round trip: [return, returns, return tickets, return ticket, return trip, return journey, return flight, roundtrip, both ways, there and back, and back, round trips, two way]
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
      - a flight back on {return_date}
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
      - the {return_time} flight back
      - a flight back at {return_time}
      - coming back at {return_time} on {return_date}
  reference:
    type: digits
    length: 8
    called: [reference, reference number, booking reference, confirmation number]
    ask:
      - What's your eight-digit reference?
      - Please say the eight digits of your reference, one at a time.
    examples:
      - my reference is {reference}

requestable:
  price:
    called: the fare
    examples:
      - how much is it
      - how much does that cost
      - what's the fare
      - what will that (run me|set me back|come to)
      - what is the price of a ticket
      - how much is a flight from {origin} to {destination}
      - what does it cost to fly to {destination}
    answer: The {time} flight is {price} a seat.
  duration:
    called: the flying time
    examples:
      - how long is the flight
      - how long does it take
      - what's the flying time
      - how long does it take to fly from {origin} to {destination}
    answer: It takes {duration}.
  arrival:
    called: the arrival time
    examples:
      - when does it arrive
      - what time does it land
      - when do I get in
      - what time does it get to {destination}
    answer: The {time} flight lands at {arrival} local time.
  flight:
    called: the flight number
    examples:
      - what's the flight number
      - which flight number is that
    answer: The {time} departure is flight {flight}.
  stops:
    called: stops on the way
    examples:
      - is it direct
      - is that a nonstop flight
      - are there any stops
      - do I have to change planes
    answer: All our flights are nonstop.
  baggage:
    examples:
      - can I bring a bag
      - what's the baggage allowance
      - is luggage included
      - how many bags can I take
      - do you charge for suitcases
    answer: Each fare includes one carry-on and one checked bag.

tasks:
  book:
    slots: [origin, destination, date, time, passengers]
    optional: [trip, return_date, return_time]
    search: &timetable
      table: timetable.csv
      match: [origin, destination]
      nearest: time
      columns: {arrival: time, price: money, flight: digits}
      price: price
      per: passengers
      option: "{time} for {price}"
    capacity: {per: [flight, date], limit: 150, uses: passengers}
    returns:
      trip: trip
      date: return_date
      time: return_time
      read_back: That's {passengers} passenger(s) from {origin} to {destination}, on {date} at {time}, and back on {return_date} at {return_time}, for {total} in all.
      done: You're booked on flight {flight}, and back on flight {return_flight}. Your reference is {reference}.
    read_back:
      - That's {passengers} passenger(s) from {origin} to {destination}, on {date}, at {time}, for {total} in all.
      - So, {origin} to {destination} on {date} at {time}, {passengers} passenger(s), {total} in all.
    question: Shall I book it?
    done: You're booked on flight {flight}. Your reference is {reference}.
    examples:
      - I'd like to book a flight
      - I want to make a reservation
      - can you book me a ticket
      - I need a plane ticket
      - a {trip} to {destination}
      - I'd like a {trip} from {origin} to {destination} on {date}
      - book {passengers} seats {trip} to {destination}
      - I need to fly to {destination} on {date} and come back on {return_date}
      - book it
      - book that flight
      - I'd like to book a flight from {origin} to {destination}
      - book me a flight to {destination}
      - book {passengers} tickets from {origin} to {destination} on {date} at {time}
      - I want to fly from {origin} to {destination} {date}
      - I need to get to {destination} from {origin} on {date}
      - I need a flight to {destination} {date} {time}
      - reserve {passengers} seats to {destination}
      - can I get a ticket from {origin} to {destination} for {passengers} people
      - I'd like to go to {destination}
      - get me on a plane out of {origin} around {time}
      - we're flying from {origin} to {destination} on {date} around {time} with {passengers} passengers
      - a flight from {origin} to {destination} {date} at {time} for {passengers}
  enquire:
    slots: [origin, destination]
    optional: [date, time]
    search: *timetable
    leads_to: book
    question: Would you like to book?
    examples:
      - I have a question about your flights
      - I'd like some flight information
      - what flights do you have
      - what flights are there from {origin} to {destination}
      - do you fly to {destination}
      - do you have anything from {origin} to {destination} on {date}
      - are there any flights to {destination} {date} {time}
      - is there a flight from {origin} to {destination} around {time}
      - when are the flights from {origin} to {destination}
      - what time do planes leave {origin} for {destination}
      - tell me about flights out of {origin}
      - show me the schedule between {origin} and {destination}
  look_up:
    looks_up: book
    slots: [reference]
    examples:
      - I'd like to check my booking
      - can you look up my reservation
      - when is my flight
      - remind me what I booked
      - check booking {reference}
  change:
    changes: book
    slots: [reference]
    examples:
      - I need to change my flight
      - can I move my booking
      - I want to reschedule my trip
      - change booking {reference}
      - I'd like to add a {trip} to my booking
  cancel:
    cancels: book
    slots: [reference]
    examples:
      - I'd like to cancel my flight
      - cancel my reservation
      - I need to cancel a booking
      - cancel booking {reference}

examples:
  - from {origin} to {destination}
  - "{origin} to {destination}"
  - to {destination} from {origin}
  - "{origin} to {destination} {date}"
  - leaving {origin} on {date}
  - departing from {origin} and arriving in {destination}
  - I'm in {origin} and I'm heading to {destination}
  - flying into {destination}
  - "{date} at {time}"
  - "{date} {time}"
  - on {date} around {time} for {passengers} people
  - "{time} on {date}"
  - "{passengers} tickets"
  - "{passengers} seats please"
  - we are {passengers}
  - leaving {date} and coming back on {return_date}
  - out on {date} and back on {return_date}
  - going {date} returning {return_date}
  - from {date} until {return_date}
  - "{date} at {time} coming back at {return_time}"
  - out at {time} and back at {return_time}
  - "{date} at {time} and back {return_date} at {return_time}"
  - "{origin} to {destination} {date} {time} returning {return_date} {return_time}"
  - "{trip} from {origin} to {destination}"
  - can I get a flight back from {origin} at {return_time}
  - I also need to get back to {destination} on {return_date}
  - is there a flight back from {origin}
  - I'm not coming back
  - I don't need the flight back
  - coming back the same day
  - just the way back
  - change the return to {return_date}
  - move the flight back to {return_time}
  - make the way back {return_time}
  - change the way out to {date}
  - move the outbound flight to {time}
  - I'd rather leave on {date}
  - go out at {time} instead
