"""How likely noise is to overturn a right hypothesis (Nyberg 1992, section 5.1.3)."""

import math


def killer_text_probability(length: int, noise: float = 0.1, penalty: int = 5) -> float:
    """Of a text of this length with the fewest noisy examples that the thesis counts as fatal (Figure 5.1)."""
    noisy = length // penalty + 1
    if noisy > length or not 0 < noise < 1:
        return float(noise == 1 and noisy == length)
    ways = math.lgamma(length + 1) - math.lgamma(noisy + 1) - math.lgamma(length - noisy + 1)
    return math.exp(ways + noisy * math.log(noise) + (length - noisy) * math.log1p(-noise))
