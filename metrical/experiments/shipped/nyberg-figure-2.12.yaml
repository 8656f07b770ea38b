title: "Nyberg's Figure 2.12: the weight of SVO over 200 examples"
notes: >
  Published: the weight grows steadily and approaches 1 (section 2.8.1).
  The thesis prints a curve and no numbers, from a 1989 program whose constants it does not give; these are chapter 2's.
grammars: word-order
targets: svo
learners:
  - nyberg: {start: svo, min-examples: 200}
noise: 0
runs: 100
seed: 1
trajectories: yes
