"""Studies written in YAML: planned, run in parallel, saved as they go, and reported."""
