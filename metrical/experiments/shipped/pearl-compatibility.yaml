# The data are Pearl's table condensed_HV.txt, from github.com/lisapearl/compatibility-metphon. Give it with --data.
title: "Pearl's ranking: how many settings fit child-directed speech better than English does"
notes: The slides' figures come from an earlier table of the corpus that is not available.
analysis: compatibility
grammars: pearl2009
published:
  source: Pearl (2009)
  file: pearl-compatibility.tsv
  keys: [language]
  measures: [tokens, types, beaten_by_tokens, beaten_by_types]
  tolerance: 0.01
