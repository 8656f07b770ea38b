"""Views of results: for the terminal, as JSON, as pictures and plots, and in Jupyter."""
