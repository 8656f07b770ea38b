"""Theories of ordered rules: a setting compiles to operations, which are folded over a word."""
