"""The shipped theories, as data."""
