title: "Nyberg's Figure 3.19: cycles against the number of marked values"
notes: >
  Figure 3.18, which Figure 3.19 plots, comes from other runs than Appendix D, and is lower than Appendix D's own means.
grammars: nyberg1992-as-run
targets: all
learners: nyberg
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 3.19
  file: nyberg-figure-3.18.tsv
  keys: [marked]
  measures: [cycles]
  x: marked
