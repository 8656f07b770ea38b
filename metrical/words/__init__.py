"""Reading words: one word in any notation, and files of them."""
