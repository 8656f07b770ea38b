"""The shipped experiments, and the published figures that they are set beside."""
