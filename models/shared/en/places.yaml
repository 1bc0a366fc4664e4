# The words of a place's or a person's name that callers leave out.

# Without these it is still the whole name: "Palo Alto" is "Palo Alto Station".
stations: [station, stop, halt, railway station, rail station, train station, bus station, stn]

# These say what kind of thing is named: "Powell Street", "Denver International Airport".
kinds: [street, st, road, rd, avenue, ave, boulevard, blvd, square, plaza, park, parkway, junction,
        city, center, centre, airport, international, intl, regional, terminal, transit, ferry,
        interchange, hospital, medical, clinic, surgery, practice, campus, university, college,
        hotel, inn, restaurant, bistro, cafe, store, office, dr, doctor, mr, mrs, ms, the]

# These tell namesakes apart, so a name without them is only ever asked about.
sides: [north, south, east, west, central, downtown, upper, lower]
