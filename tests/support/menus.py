"""An invented menu with all that a menu can say."""

DOMAIN = """
language: en-GB
timezone: Europe/London
hours: {daily: 12:00-01:00}
slots:
  dish: {table: menu.csv}
  portion: {values: [regular, large], default: regular}
  side: {table: menu.csv}
  meat: {table: menu.csv}
  count: {type: number, min: 1, max: 12}
  method: {values: [collection, delivery]}
  postcode: {type: postcode, only_if: {method: delivery}}
  time: {type: time}
requestable:
  total: {examples: [how much is that], answer: "That comes to {total}."}
  fee: {examples: [how much is delivery], answer: "It is {usual_fee}."}
tasks:
  order:
    items:
      slots: [dish, portion]
      choices: [side, meat]
      quantity: count
      table: menu.csv
      match: [dish, portion]
      price: price
      number: "no"
      category: category
      deal: includes
    slots: [method, postcode, time]
    ready: {time: time, minutes: 20}
    delivery:
      when: {method: delivery}
      fee: 2
      free_from: 30
      minimum: 10
      area: {LS6: "", LS16: 3.50}
      minutes: 45
  change: {changes: order}
"""

MENU = """No,Dish,Category,Regular,Large,Side,Meat,Includes
1,Spring Roll (V),Starters,£1.50,,,,
2,Wings (4),Starters,£3,,,,
3,Wings (8),Starters,£5,,,,
11,Sweet & Sour Chicken w/ Fried Rice,Mains,£8,£10,,,
23a,Curry Beef/Pork w/ Rice,Mains,£7,,,beef/pork,
24,Chow Mein,Mains,£6,£7.50,,,
25,Roast Duck,Mains,£10,,"chips, noodles (+0.50)",,
26,Satay Lamb/Tofu,Mains,£7,,,,
30,Chips,Sides,£2,,,,
31,Boiled Rice,Sides,£2,,,,
32,Fried Rice,Sides,£2.50,,,,
120,Lunch Box,Deals,£10,,,,2 x Spring Roll; Mains or Roast Duck (+2); Sides
"""
