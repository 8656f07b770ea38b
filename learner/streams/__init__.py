"""Sources of data. Each is a `Stream`, and is its own `Evidence` for the current datum."""
