"""Sources of data. Each is a `Stream`, and is its own `Evidence` for the current datum."""

RIVAL_TRIES = 50  # to find a datum that the target rejects; after them the datum stays as it is
