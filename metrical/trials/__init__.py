"""Puts a learner to work on a grammar: makes its data, runs it, and judges what it chose."""
