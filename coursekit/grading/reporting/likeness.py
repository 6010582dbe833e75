"""Measure how much of one notebook is in another, whatever its names, comments and layout."""

import builtins
import keyword
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from pygments.lexers import PythonLexer
from pygments.token import Comment, Name, String
from scipy.sparse import csr_array

from coursekit.grading.running.notebook import Cell

MASTER = "(the master)"
TOKENS_IN_A_RUN = {"code": 12, "text": 6}
FEWEST_RUNS = {"code": 60, "text": 25}
"""Less than this in common is no evidence: short right answers are alike by nature."""
MOST_CHARACTERS = 300_000
"""Only so much of a notebook's code, and of its text, is compared."""

_LEXER = PythonLexer()
_PYTHONS_OWN = {*keyword.kwlist, *dir(builtins)}
Run = tuple[str, ...]


@dataclass(frozen=True)
class Work:
    """The code, or the text, of one notebook."""

    kind: str
    sources: tuple[str, ...]

    @classmethod
    def of(cls, kind: str, cells: Iterable[Cell]) -> "Work":
        sources, room = [], MOST_CHARACTERS
        for cell in cells:
            if (cell.kind == "code") == (kind == "code"):
                sources.append(cell.source[:room])
                room -= len(sources[-1])
        return cls(kind, tuple(sources))

    @cached_property
    def runs(self) -> set[Run]:
        return {run for source in self.sources for run, _ in placed_runs(self.kind, source)}


@dataclass(frozen=True)
class Match:
    """`share` is how much of the shorter work is in the other; `usual` is the class's median."""

    student: str
    other: str
    kind: str
    share: float
    usual: float
    runs: frozenset[Run]


@lru_cache(maxsize=256)  # The handout's cells are in every notebook.
def placed_runs(kind: str, source: str) -> list[tuple[Run, tuple[int, ...]]]:
    """Return every run of tokens in one cell, with the lines that its tokens are on."""
    tokens = list(_code_tokens(source) if kind == "code" else _words(source))
    length, runs = TOKENS_IN_A_RUN[kind], []
    for start in range(len(tokens) - length + 1):
        lines, run = zip(*tokens[start : start + length])
        runs.append((run, lines))
    return runs


def _code_tokens(source: str) -> Iterator[tuple[int, str]]:
    """Yield what renaming, comments, strings and layout do not change, with each token's line."""
    line, before = 0, ""
    for _, kind, text in _LEXER.get_tokens_unprocessed(source + "\n"):
        if text.strip() and kind not in Comment and kind not in String:
            is_chosen_name = kind in Name and before != "." and text not in _PYTHONS_OWN
            before = "name" if is_chosen_name else text
            yield line, before
        line += text.count("\n")


def _words(source: str) -> Iterator[tuple[int, str]]:
    for line, text in enumerate(source.casefold().split("\n")):
        for word in re.findall(r"\w+", text):
            yield line, word


def find_matches(
    works: Mapping[str, Work], master: Work, handout: Work, teams: Mapping[str, str]
) -> list[Match]:
    """Return each student's likeness to the master and to their closest classmate, if unusual.

    Students who have the same value in `teams` are meant to have the same work.
    """
    if not works:
        return []
    names = list(works)
    own = [work.runs - handout.runs for work in [*works.values(), master]]
    counts = _counts_in_common(own)
    sizes = np.maximum(counts.diagonal(), 1)
    shares = counts / np.minimum.outer(sizes, sizes)
    is_evidence = counts >= FEWEST_RUNS[master.kind]

    team = np.array([teams.get(name) or f"{name} alone" for name in names])
    are_rivals = team[:, None] != team
    comparable = shares[:-1, :-1][are_rivals & np.outer(sizes[:-1] > 1, sizes[:-1] > 1)]
    usual = float(np.median(comparable)) if comparable.size else 0.0
    # The cap catches a class in which most have copied. The master is never usual.
    limits = np.full(len(own), np.clip(usual + 0.3, 0.5, 0.95))
    limits[-1] = min(limits[-1], 0.6)
    is_unusual = is_evidence & (shares >= limits)

    matches, reported = [], set()
    for i, name in enumerate(names):
        others = [len(names)] if is_unusual[i, -1] else []
        suspects = np.flatnonzero(is_unusual[i, :-1] & are_rivals[i])
        # Those who share only the master's text are listed against the master already.
        suspects = suspects[~(is_unusual[suspects, -1] & is_unusual[i, -1])]
        if len(suspects):
            others.append(int(suspects[shares[i, suspects].argmax()]))
        for j in others:
            if frozenset((i, j)) not in reported:
                reported.add(frozenset((i, j)))
                other, common = [*names, MASTER][j], frozenset(own[i] & own[j])
                matches.append(Match(name, other, master.kind, float(shares[i, j]), usual, common))
    return sorted(matches, key=lambda match: -match.share)


def _counts_in_common(sets: Sequence[set[Run]]) -> np.ndarray:
    """Return the size of the intersection of every two sets."""
    numbers: dict[Run, int] = {}
    columns = [numbers.setdefault(run, len(numbers)) for runs in sets for run in runs]
    rows = np.repeat(np.arange(len(sets)), [len(runs) for runs in sets])
    has = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(sets), len(numbers) + 1))
    return (has @ has.T).toarray()
