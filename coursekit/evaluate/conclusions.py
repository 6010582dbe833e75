"""A lesson's general conclusions, each with its measurement on real photographs."""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path

Scores = Mapping[str, float]

CALTECH_CLASSES = [
    "Faces",
    "Motorbikes",
    "airplanes",
    "brain",
    "butterfly",
    "car_side",
    "cellphone",
    "chair",
    "cup",
    "dalmatian",
    "elephant",
    "ewer",
    "grand_piano",
    "helicopter",
    "kangaroo",
    "laptop",
    "menorah",
    "starfish",
    "stop_sign",
    "sunflower",
]
"""The part of Caltech-101 on which conclusions about categories are measured."""


@dataclass(frozen=True, repr=False)
class Conclusion:
    """A take-away of a lesson. As the last line of a cell, it shows its stored scores.

    Attributes
    ----------
    statement : str
    protocol : str
        The data set, and what is trained and tested on it.
    holds : function of the scores
        Whether they bear the statement out.
    measure : function
        It computes the scores afresh, from 0 to 1. That may start a download, and take minutes.
    """

    statement: str
    protocol: str
    holds: Callable[[Scores], bool]
    measure: Callable[[], Scores]
    ours: Scores = field(default_factory=dict)

    @property
    def file(self) -> Path:
        """Where the scores are stored: beside the module that measures them."""
        return Path(inspect.getfile(self.measure)).with_suffix(".json")

    @property
    def scores(self) -> Scores:
        """What `make conclusions` last measured."""
        return json.loads(self.file.read_bytes())[self.measure.__name__]

    def beside(self, ours: Scores) -> "Conclusion":
        """Show the lesson's own scores too. Those with the same name share a row."""
        return replace(self, ours=ours)

    def __repr__(self) -> str:
        return self.statement

    def _repr_html_(self) -> str:
        columns = {"In this lesson": self.ours} if self.ours else {}
        columns["On the benchmark"] = self.scores
        lines = ["<td></td>" + "".join(f"<th>{heading}</th>" for heading in columns)]
        for name in {**self.scores, **self.ours}:
            cells = (f"{scores[name]:.0%}" if name in scores else "" for scores in columns.values())
            lines.append(f"<th>{escape(name)}</th>" + "".join(f"<td>{cell}</td>" for cell in cells))
        table = "".join(f"<tr>{line}</tr>" for line in lines)
        return (
            f"<div><p><b>{escape(self.statement)}</b></p><table>{table}</table>"
            f"<p><small>The benchmark: {escape(self.protocol)}</small></p></div>"
        )


def conclusion(
    statement: str, holds: Callable[[Scores], bool]
) -> Callable[[Callable[[], Scores]], Conclusion]:
    """Make a `Conclusion` of the function below, whose docstring gives the protocol."""
    return lambda measure: Conclusion(statement, inspect.getdoc(measure) or "", holds, measure)
