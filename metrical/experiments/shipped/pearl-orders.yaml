# The data are Pearl's table condensed_HV.txt, from github.com/lisapearl/compatibility-metphon. Give it with --data.
title: "Pearl's orders: in which does learning from unambiguous data reach English"
notes: >
  Her rules of order were found on an earlier table of the corpus that is not available. The slides give one cue;
  the others in pearl2009.grammar are a reconstruction. Her 5% is an upper bound.
analysis: orders
grammars: pearl2009
targets: english
parts:
  - method: parsing
    rule: [none, "QS, Ft-Hd-Left, B < Ft-Dir-Rt, QS-VC-H < Em-Some, Em-Rt, B-2, B-Syl"]
  - method: cues
    rule: [none, "QS-VC-H < Em-Rt < B-Syl; B-2 < B-Syl"]
published:
  source: Pearl (2009)
  file: pearl-orders.tsv
  keys: [method, rule]
  measures: [viable_share, unambiguous]
  tolerance: 0.01
