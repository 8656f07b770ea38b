title: "bounded beside the ideal learner, with one set of options"
learners: [bounded, ideal]
targets: random
parts:
  - {grammars: [nyberg1992, pearl2009, hayes1995], noise: [0, 0.1]}
  - {grammars: typology, noise: [0, 0.1], learners: bounded}
runs: 1000
seed: 2027
