title: "Nyberg's Figure 4.4: learning cycles with 20 abstract parameters"
grammars: abstract20
targets: [half, full]
learners: nyberg
expressiveness: [4, 8, 12, 16, 20]
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 4.4
  file: nyberg-figure-4.1.tsv
  keys: [grammar, target, expressiveness]
  measures: [cycles]
  x: expressiveness
