title: "Nyberg's Figure 4.5: learning cycles with 30 abstract parameters"
grammars: abstract30
targets: [half, full]
learners: nyberg
expressiveness: [6, 12, 18, 24, 30]
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 4.5
  file: nyberg-figure-4.1.tsv
  keys: [grammar, target, expressiveness]
  measures: [cycles]
  x: expressiveness
