"""One module for each algorithm. `catalog.py` names them and their options."""
