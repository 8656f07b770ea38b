title: "Nyberg's Appendix D: all 432 targets"
notes: >
  The table was not produced by the rules that chapter 3 describes. nyberg1992-as-run has the two differences that its
  rows imply. To see how the described rules fare, add -g nyberg1992.
grammars: nyberg1992-as-run
targets: all
learners: nyberg
runs: 100
seed: 1
published:
  source: Nyberg (1992), Appendix D
  file: nyberg-appendix-d.tsv
  keys: [target]
  measures: [cycles, expansions, activated]
