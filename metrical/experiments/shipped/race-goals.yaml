title: "race beside nyberg, on four spaces"
learners: [race, nyberg]
targets: all
parts:
  - {grammars: nyberg1992, noise: [0, 0.1]}
  - {grammars: nyberg1992, noise: 0.25, max-examples: 20000}
  - {grammars: [pearl2009, hayes1995], noise: 0}
  - {grammars: abstract30, noise: 0, expressiveness: 6, targets: random, runs: 2000}
runs: 20
seed: 2027
