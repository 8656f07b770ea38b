"""Timings, beside plain-Python baselines. Run them with `make bench`."""
