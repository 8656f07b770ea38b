# The data are Pearl's table condensed_HV.txt, from github.com/lisapearl/compatibility-metphon. Give it with --data.
title: "Pearl's table of unbiased learners: how often each reaches English"
notes: >
  The slides' figures come from an earlier table of the corpus that is not available. They do not say how a run that
  sets too few parameters is scored; `exact` counts it as a miss, and `exact_with_guesses` takes its likeliest legal
  setting.
grammars: pearl2009
reading: {format: pearl}
targets: english
learners:
  - npl: {gamma: [0.001, 0.0025, 0.01, 0.025]}
  - bayes
  - counting-npl: {gamma: [0.001, 0.0025, 0.01, 0.025], count: [2, 5, 7, 10, 15, 20]}
  - counting-bayes: {count: [2, 5, 7, 10, 15, 20]}
runs: 1000
seed: 1
published:
  source: Pearl (2009)
  file: pearl-unbiased.tsv
  keys: [learner]
  measures: [exact, exact_with_guesses]
