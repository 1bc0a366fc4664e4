# What a line without `emergency:` tells a caller to ring: by the region of its language, or else by
# how the name of its time zone begins. The first that fits counts.

- {number: 9 9 9, regions: [GB, IE], zones: [Europe/London, Europe/Dublin]}
- {number: 1 1 2, regions: [IN], zones: [Europe/, Asia/Kolkata]}
- {number: 0 0 0, regions: [AU], zones: [Australia/]}
- {number: 1 1 1, regions: [NZ], zones: [Pacific/Auckland]}
- number: 9 1 1
  regions: [US, CA]
  zones: [
    US/, Canada/, America/New_York, America/Chicago, America/Denver, America/Los_Angeles,
    America/Phoenix, America/Detroit, America/Boise, America/Anchorage, America/Indiana,
    America/Kentucky, Pacific/Honolulu, America/Toronto, America/Vancouver, America/Edmonton,
    America/Winnipeg, America/Regina, America/Halifax, America/St_Johns,
  ]
# Where the line does not say where it is.
- {number: the emergency number, regions: [], zones: [""]}
