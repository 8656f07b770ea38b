"""File formats, one a module. Each turns lines into entries; `files.py` chooses among them."""
