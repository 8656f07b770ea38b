"""The workbench in a browser. `web/` is the page, which asks `answers.py` for all that it shows."""
