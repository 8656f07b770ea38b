"""Forms, weights and patterns: what any theory of stress sees of a word."""
