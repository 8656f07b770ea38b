"""The stress engine: a setting compiles to operations, which a trace or a table folds over words."""
