# Examples for a slot that has none of its own, chosen by the words in its name. Model-written.
# The first entry that names one of those words and fits the slot's type is used.

- names: [return, returning, inbound, checkout, end, until]
  role: back
  types: [date, time]
  say:
    - (returning|return|coming back|come back|back|getting back|be back|and back|heading back|coming home)( on| by|) {}
    - (I'd like to|I want to|I'll|I need to|we will|I plan to) (return|come back|be back|get back|head home)( on|) {}
    - (until|till|through|to|ending) {}
    - (the |my |with a )return( date| trip|) (is|on|will be|should be) {}

- names: [departure, depart, outbound, checkin, start, leave]
  role: date
  types: [date]
  say:
    - (leaving|leave|departing|depart|starting|going|setting off|heading out|traveling)( on|) {}
    - (I'd like to|I want to|I'll|I need to|we will|I plan to) (leave|depart|go|start|travel|set off)( on|) {}
    - (on|for|from) {}

- names: [origin, from, source, departure, pickup, start]
  role: from
  types: [listed, address]
  say:
    - from {}
    - (leaving|departing|starting|coming|traveling|going|setting off) from {}
    - (I'm|I'll be|we're|I will be) (leaving|departing|starting)( from| out of|) {}
    - (I want to|I'd like to|I'll) (leave|depart|start)( from|) {}
    - (out of|I'm in|I am in|I'm currently in|starting in|I live in|pick me up at) {}

- names: [destination, to, arrival, dropoff]
  role: to
  types: [listed, address]
  say:
    - to {}
    - (going|heading|headed|traveling|a trip) to {}
    - (I'm|I'll be|we're|I will be) (going to|heading to|traveling to|visiting) {}
    - (I want to|I'd like to|I need to|I plan to) (go to|get to|visit|travel to|be in|end up in|land in|reach) {}
    - (arriving in|arriving at|arrive in|into|bound for|towards|drop me at) {}

- names: [passengers, people, guests, party, seats, tickets, travelers, travellers, adults, persons, covers]
  role: count
  types: [number]
  say:
    - (for |){} (people|persons|adults|guests|passengers|seats|tickets)
    - (for|a party of|a group of|we are|we're|there are|there will be) {}
    - (there are |there will be |for the |){} of us
    - "{} (person|adult|ticket|seat|passenger|in my group|in our party)"

- types: [name]
  say: ["(my name is|my name's|the name is|my last name is|under|it's under|put it under|under the name|in the name of) {}"]

- types: [date]
  say: ["(on|for) {}", "{}"]

- types: [time]
  say: ["(at|around|about|for|by|at about) {}"]

- types: [listed]
  say: ["{}", "{}", "{} {name}", "(a|the|in the|with|some) {}( {name}|)"]
