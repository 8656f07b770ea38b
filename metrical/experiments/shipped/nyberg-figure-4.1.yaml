title: "Nyberg's Figure 4.1: 4, 10, 20 and 30 abstract parameters"
notes: >
  The thesis counts every run that stops as converged. Where a datum shows at most a fifth of ten or more parameters,
  the choice is almost always wrong: see `right`.
targets: [half, full]
learners: nyberg
parts:
  - {grammars: abstract4, expressiveness: [1, 2, 3, 4]}
  - {grammars: abstract10, expressiveness: [2, 4, 6, 8, 10]}
  - {grammars: abstract20, expressiveness: [4, 8, 12, 16, 20]}
  - {grammars: abstract30, expressiveness: [6, 12, 18, 24, 30]}
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 4.1
  file: nyberg-figure-4.1.tsv
  keys: [grammar, target, expressiveness]
  measures: [cycles, expansions]
  x: expressiveness
  panels: grammar
