title: "Nyberg's Figure 2.13: the weight of SVO over 200 examples, with 10% errors"
notes: >
  Published: the weight wavers near the origin, and after 200 examples is somewhat less than without errors (section 2.8.1).
  The thesis prints a curve and no numbers, from a 1989 program whose constants it does not give; these are chapter 2's.
grammars: word-order
targets: svo
learners:
  - nyberg: {start: svo, min-examples: 200}
noise: 0.1
runs: 100
seed: 1
trajectories: yes
