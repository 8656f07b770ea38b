"""What a theory predicts: its space, the differences between settings, and its fit to data."""
