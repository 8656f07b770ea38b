"""Plain, slow Python that shares no code with the product. Tests check against it, and benchmarks time it."""
