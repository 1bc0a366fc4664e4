# A British line with a slot of each dictated type.
language: en-GB
timezone: Europe/London
slots:
  name: {type: name}
  address: {type: address}
  postcode: {type: postcode}
  phone: {type: phone, sensitive: true, called: [phone number, number]}
  email: {type: email}
  day: {type: date, when: future}
tasks:
  deliver:
    slots: [name, address, postcode, phone, email, day]
    examples: [I'd like a delivery]
  cancel:
    cancels: deliver
    slots: [name, phone]
    examples: [cancel my delivery]
