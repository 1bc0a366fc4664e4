# Where a British line's sentences differ from those in ../en/wording.yaml.

keypad_amount: You can also key in the amount as a whole number, and then press hash.
keypad_digits: You can also key it in, and then press hash.
keypad_date: You can also key in the day and the month, two digits each, and then press hash.
keypad_birth_date: You can also key in the day and the month, two digits each, then the four digits of the year, and then press hash.
