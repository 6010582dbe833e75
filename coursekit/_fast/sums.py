"""Add up a term over the bins of every pair of histograms, in pieces that fit the cache."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import csc_array

from coursekit.arrays import Array

Term = Callable[[Array, Array, Array], Array]
Prepare = Callable[[Array], Array]

_TILE_BYTES, _TABLE_ROW_BYTES, _QUERIES_AT_ONCE = 320_000, 512, 1500


def sum_over_filled_bins(
    queries: Array, references: Array, term: Term, prepare: Prepare = np.asarray
) -> Array:
    """Return Σ term(prepare(q), prepare(v)) for every pair, over the bins where q is not 0.

    `term(q, v, out)` works like `np.minimum`: it broadcasts, and writes its answer to `out`.
    """
    result = np.zeros((len(queries), len(references)))
    for batch in _batches(len(queries), _QUERIES_AT_ONCE):
        filled = queries[batch] > 0
        is_sparse = np.count_nonzero(filled) < filled.size / 2
        # A table repays its making only if there are many rows on both sides.
        if is_sparse and len(filled) >= 8 and len(references) >= 48:
            _sum_from_tables(queries[batch], filled, references, term, prepare, result[batch])
        else:
            _sum_row_by_row(queries[batch], filled, references, term, prepare, result[batch])
    return result


def _sum_row_by_row(
    queries: Array, filled: Array, references: Array, term: Term, prepare: Prepare, result: Array
) -> None:
    """Compare each query with one tile of references, before fetching the next tile."""
    queries, weights = prepare(queries), filled.astype(queries.dtype)
    for columns in _batches(len(references), _TILE_BYTES // max(1, queries[0].nbytes)):
        tile = np.ascontiguousarray(prepare(references[columns]))
        terms = np.empty_like(tile)
        for query, weight, row in zip(queries, weights, result[:, columns]):
            np.matmul(term(query, tile, terms), weight, out=row)


def _sum_from_tables(
    queries: Array, filled: Array, references: Array, term: Term, prepare: Prepare, result: Array
) -> None:
    """Skip the empty bins, and work out a term once for all queries that share it.

    In counts, many queries have the same value in the same bin. A table holds the term of each
    such entry with each reference, and a sparse product adds up the rows that each query owns.
    """
    tiles = _batches(len(references), _TABLE_ROW_BYTES // references.itemsize)
    sums = [result[:, columns].copy() for columns in tiles]
    for bins, values, owners in _distinct_entries(queries, filled):
        first, values = bins.min(), prepare(values)[:, None]
        by_bin, rows = prepare(references[:, first : bins.max() + 1]).T, bins - first
        for columns, total in zip(tiles, sums):
            table = by_bin[:, columns].take(rows, axis=0)
            total += owners @ term(values, table, table)
            del table  # so that the next can reuse its memory
    np.concatenate(sums, axis=1, out=result)


def _distinct_entries(queries: Array, filled: Array) -> Iterator[tuple[Array, Array, csc_array]]:
    """Yield a table's worth of entries: their bins, their values, and which query owns which."""
    places = np.flatnonzero(filled.T)
    for batch in _batches(len(places), 100_000):
        bins, rows = np.divmod(places[batch], len(queries))
        values = queries[rows, bins]
        order = np.argsort(bins + values / values.max())  # brings equal entries together
        bins, rows, values = bins[order], rows[order], values[order]
        starts = np.flatnonzero(np.r_[True, (bins[1:] != bins[:-1]) | (values[1:] != values[:-1])])
        owners = csc_array(
            (np.ones_like(values), rows, np.r_[starts, len(rows)]), (len(queries), len(starts))
        )
        # Each table is added to every query's sums, so many queries need long tables.
        for part in _batches(len(starts), 1000 + 4 * len(queries)):
            yield bins[starts[part]], values[starts[part]], owners[:, part]


def _batches(length: int, size: int) -> list[slice]:
    size = max(1, size)
    return [slice(start, start + size) for start in range(0, length, size)]
