title: "Nyberg's Figure 4.2: learning cycles with 4 abstract parameters"
grammars: abstract4
targets: [half, full]
learners: nyberg
expressiveness: [1, 2, 3, 4]
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 4.2
  file: nyberg-figure-4.1.tsv
  keys: [grammar, target, expressiveness]
  measures: [cycles]
  x: expressiveness
