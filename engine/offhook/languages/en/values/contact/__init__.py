"""What a caller dictates: names, addresses, postcodes, phone numbers, e-mail and codes."""
