# To compare your own theory, copy this file (metrical run compare-grammars --print > mine.yaml)
# and put its path in both lists.
title: "Is one parameterisation more learnable than another?"
notes: >
  Both grammars learn the same languages from the same words, with the same noise and the same comparison of contours.
  The languages come from each grammar in turn, so that neither is favoured.
grammars: [nyberg1992, dresher-kaye1990]
target-grammar: [nyberg1992, dresher-kaye1990]
targets: distinct
learners: [nyberg, race]
noise: [0, 0.1]
max-examples: 5000
runs: 10
seed: 1
