"""How unlike two rows of numbers are: smaller is closer.

Every distance takes `(queries, references)`, two tables with one sample in each row, and returns
`(n_queries, n_references)` floats. Rows are taken at face value: nothing is normalised for you.
"""

from coursekit.distances.bin_by_bin import chi_square, jeffrey, kl
from coursekit.distances.cross_bin import earth_movers, quadratic_form, similarity_from
from coursekit.distances.geometric import circular, euclidean, l1, squared_euclidean
from coursekit.distances.pairs import Pairwise

__all__ = [
    "Pairwise",
    "chi_square",
    "circular",
    "earth_movers",
    "euclidean",
    "jeffrey",
    "kl",
    "l1",
    "quadratic_form",
    "similarity_from",
    "squared_euclidean",
]
