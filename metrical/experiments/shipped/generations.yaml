title: "Which of Nyberg's 210 languages survive twenty generations?"
notes: >
  As section 7.1.2 of the thesis suggests, each learner's last guess gives the next its data: 50 examples. Every language
  starts ten chains. A language is named by the first of its settings.
grammars: nyberg1992
targets: distinct
learners: [nyberg, race, bounded]
generations: 20
max-examples: 50
runs: 10
seed: 1
