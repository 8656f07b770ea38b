title: "Nyberg's Figure 3.18: cycles and expansions for each markedness class"
notes: >
  Figure 3.18, which Figure 3.19 plots, comes from other runs than Appendix D, and is lower than Appendix D's own means.
grammars: nyberg1992-as-run
targets: all
learners: nyberg
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 3.18
  file: nyberg-figure-3.18.tsv
  keys: [marked]
  measures: [cycles, expansions]
  x: marked
