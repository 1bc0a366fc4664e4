# What callers of any diary say, in a task that books it. Model-written.
# {what} is a service, {who} a person, room or table, and {day} and {time} say when.

book:
  - I'd like a {what}
  - can I book a {what} for {day}
  - I need a {what} with {who}
  - can I get in with {who} on {day}
  - I'd like to see {who}
  - is {who} free {day}
  - does {who} have anything {day} at {time}
  - book me a {what} with {who} on {day} at {time}
  - I'd like an appointment with {who} for a {what}
  - could {who} do a {what} {day}
  - do you have anything for a {what} on {day}
  - I'm due for a {what}

# Where a visit can have several services.
book_several:
  - I'd like a {what} and a {what}
  - can I have {what} and {what} on {day}
  - I need a {what} plus a {what} with {who}

anywhere:
  - with {who}
  - with {who} please
  - "{who} if possible"
  - I usually see {who}
  - I normally have {who}
  - what about {who}
  - can it be with {who} instead
  - "{day} with {who}"
  - "{time} with {who}"
  - the one with {who}
  - "{day} at {time}"
  - "{time} on {day}"
  - what about {time}
  - make it a {what} instead
  - just a {what}

anywhere_several:
  - "{what} and {what}"
  - a {what} and a {what}
  - and a {what} as well
  - can you add a {what}
  - I'd also like a {what}
