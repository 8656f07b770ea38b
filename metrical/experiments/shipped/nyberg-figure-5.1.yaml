title: "Nyberg's Figure 5.1: the probability of a minimal killer text"
notes: The last exponent of formula 5.1 is a misprint. The table follows C(n, m) · 0.1^m · 0.9^(n − m), with m = n/5 + 1.
analysis: killer-texts
noise: 0.1
length: [10, 50, 100, 150, 200, 250, 300, 350, 400, 450, 500, 550, 600, 650, 700, 750, 800, 850, 900, 950, 1000]
published:
  source: Nyberg (1992), Figure 5.1
  file: nyberg-figure-5.1.tsv
  keys: [length]
  measures: [probability]
  tolerance: 0.05
  x: length
