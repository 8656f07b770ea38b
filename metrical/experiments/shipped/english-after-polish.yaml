title: "English after Polish: the interlanguage"
notes: >
  The simulation that section 3.6.6 of Nyberg's thesis proposes. Each learner has 300 words of Polish, which stresses the
  penult alone, and then 3,000 of English nouns, and keeps its state throughout. English differs in being sensitive to
  quantity (P4), in hiding the last syllable (P7, P8), and in having secondary stress (P10) that is removed in a clash (P9).
grammars: nyberg1992
after: [{name: Polish, target: "P0=right, P2=right, P10=yes", examples: 300}]
targets: "P0=right, P2=right, P4=yes, P7=yes, P8=right, P9=yes"
learners: [nyberg, race, edpl]
lengths: "2:8,3:4,4:2,5:1"
max-examples: 3000
curve: yes
wugs: [a.gen.da, ca.na.da, a.me.ri.ca, me.mo.ran.dum, hip.po.po.ta.mus]
runs: 200
seed: 1
