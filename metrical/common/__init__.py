"""Plumbing that every layer uses: files, limits, progress and containers."""
