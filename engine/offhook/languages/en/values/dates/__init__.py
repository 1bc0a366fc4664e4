"""The grammar of dates: plain ones, then what is built on them."""
