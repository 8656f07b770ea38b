title: "Every learner of settings on the same stress space, with and without noise"
notes: >
  The comparison that the thesis left undone. Each learner gets the same words for each target and run.
  All stop at 20,000 examples; a run that has not chosen by then is undecided.
grammars: nyberg1992
targets: distinct
learners: [nyberg, race, bounded, npl, bayes, counting-npl, counting-bayes, error-driven, youpie, darwin, edpl, ideal]
noise: [0, 0.1]
max-examples: 20000
runs: 5
seed: 1
