title: "Learning curves: every learner on Nyberg's space"
notes: >
  Accuracy is the share of the target's words that the learner's best guess stresses rightly. All get the same words.
  The perceptron sets no parameters, and is the baseline with no theory.
grammars: nyberg1992
targets: distinct
learners: [ideal, bounded, race, edpl, nyberg, error-driven, darwin, youpie, perceptron, counting-npl, npl, counting-bayes, bayes]
noise: [0, 0.1]
max-examples: 5000
curve: yes
runs: 1
seed: 1
