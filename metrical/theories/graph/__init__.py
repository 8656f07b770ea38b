"""One graph for all of a grammar's settings, and the questions that it answers."""
