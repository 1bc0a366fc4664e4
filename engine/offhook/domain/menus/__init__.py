"""What a menu says beside its dishes and prices: choices, deals, numbers and delivery."""
