- line: clinic
  says: Morning, I could do with seeing someone about my eczema, next week if you can
  answers:
    time: I'm no good before lunch
    born: twelfth of June, sixty-one
    phone: it's 412 555 0188
  asides: {born: "oh, is there parking?"}
  picks: go on then, the later one
  takes: that'll do nicely
  changes: ["sorry, that number ends in 89, so 412 555 0189"]
  agrees: yes, that's all correct
  plain: {task: I need an appointment, department: dermatology, date: next Tuesday, time: 2 pm,
    born: June 12th 1961, phone: 412 555 0189}
  wants: {department: dermatology, date: 2027-03-08..2027-03-14, time: 12:00..18:00,
    born: 1961-06-12, phone: "4125550189"}
