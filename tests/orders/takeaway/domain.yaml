# An invented takeaway, whose dishes share parts of their names.
slots:
  dish:
    values:
      chicken korma: []
      lamb korma: []
      vegetable korma: []
      chicken madras: [number 13]
      lamb bhuna: [number 45]
      lamb biryani: []
      garlic naan: []
      plain naan: []
      chips: []
      rice: []
      croissant: []
  heat:
    values: [mild, hot]
  extras:
    many: true
    values: [cheese, onions, mayonnaise, mint sauce]
  count: {type: number, min: 1, max: 20}
  time: {type: time, ask: When will you collect it?}
requestable:
  payment:
    examples: [my card number, my card number is my card number, can I pay by card]
    answer: You pay at the counter.
tasks:
  order:
    items:
      slots: [dish]
      optional: [heat, extras]
      quantity: count
    slots: [time]
    examples: [I'd like to order, "can I have a {dish}"]
