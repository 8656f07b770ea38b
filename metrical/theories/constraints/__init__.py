"""Theories of violable constraints: a ranking, or weights, choose among a word's candidates."""
