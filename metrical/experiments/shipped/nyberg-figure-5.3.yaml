title: "Nyberg's Figure 5.3: recurring bursts of noise"
notes: >
  Published: a sketch, with no numbers, of a weight that rises and is knocked back by each burst. Section 5.3.1
  predicts that remembering a hypothesis's best score would turn this into stair-climbing. The two panels get the same data.
grammars: word-order
targets: svo
learners:
  - nyberg: {start: svo, min-examples: 2000, remember: [no, yes]}
noise: 1/6
burst: 25
runs: 100
seed: 1
trajectories: yes
