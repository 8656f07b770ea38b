title: "Nyberg's Figure 4.3: learning cycles with 10 abstract parameters"
grammars: abstract10
targets: [half, full]
learners: nyberg
expressiveness: [2, 4, 6, 8, 10]
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 4.3
  file: nyberg-figure-4.1.tsv
  keys: [grammar, target, expressiveness]
  measures: [cycles]
  x: expressiveness
