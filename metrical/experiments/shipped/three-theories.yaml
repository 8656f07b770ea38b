# The data are Pearl's table condensed_HV.txt, from github.com/lisapearl/compatibility-metphon. Give it with --data.
title: "Parameters or constraints: how much child-directed speech each of three theories can fit"
notes: >
  The question of Pearl, Ho and Detrano (2014). All three theories get the same table, and its contours are compared as
  stressed or not. That table does not show a second coda consonant, which Hayes's theory can read. The constraints are
  Tesar and Smolensky's, and not the ones of that paper.
analysis: compatibility
grammars: [pearl2009, hayes1995, tesar-smolensky2000]
