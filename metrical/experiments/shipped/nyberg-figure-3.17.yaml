title: "Nyberg's Figure 3.17: five test languages"
notes: Figure 3.17 comes from other runs than Appendix D, and disagrees with it.
grammars: nyberg1992
targets: [french, maranungku, warao, latvian, lakota]
learners: nyberg
runs: 100
seed: 1
published:
  source: Nyberg (1992), Figure 3.17
  file: nyberg-figure-3.17.tsv
  keys: [target]
  measures: [cycles]
