title: "Nyberg's Figure 5.2: abstract parameters with noise"
notes: >
  At a noise rate of 1/6 the right hypothesis has no drift, so times scatter widely; the thesis has ten runs for each
  figure, and gave up on eight. Its figures come out only if the learner can return to a setting that noise made it leave.
targets: [half, full]
learners:
  - nyberg: {revisit: yes}
noise: [1/20, 1/10, 1/8, 1/6]
parts:
  - {grammars: abstract4, expressiveness: [1, 2, 3, 4]}
  - {grammars: abstract10, expressiveness: [2, 4, 6, 8, 10]}
  - {grammars: abstract20, expressiveness: [4, 8, 12, 16, 20]}
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 5.2
  file: nyberg-figure-5.2.tsv
  keys: [grammar, target, expressiveness, noise]
  measures: [cycles, expansions]
