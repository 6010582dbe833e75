"""The parts of a question: each is a list of hidden cases, and a way to turn results into points.

A message goes back to the student, so it never quotes a case or a result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np

from coursekit.exercises.core import Case, Exercise, comparing
from coursekit.exercises.core.attempt import Attempt

NOT_A_NUMBER = "It should be one number, such as 0.5."


@dataclass(frozen=True)
class Outcome:
    """The points for one part, what to tell the student, and the named mistakes that fit."""

    score: float
    message: str
    mistakes: Sequence[str] = ()
    evidence: Mapping[str, str] = field(default_factory=dict)
    """The case that failed, for the instructor."""


@dataclass(frozen=True)
class ExactPart:
    """All of its points if every case is right, and otherwise none."""

    title: str
    points: float
    exercise: Exercise
    expected: Sequence[Any]

    @property
    def cases(self) -> list[Case]:
        return self.exercise.cases

    def prepare(self) -> None:
        """Run the named mistakes now, before later cells rebind their names or threads start."""
        list(self.exercise.name_mistakes([Attempt(value) for value in self.expected]))

    def passes_lazy_answers(self) -> bool:
        """Say whether zeros, or an argument handed back as it came, would earn the points."""
        zeros = [
            tuple(map(np.zeros_like, value)) if isinstance(value, tuple) else np.zeros_like(value)
            for value in self.expected
        ]
        return any(
            self.judge(list(map(Attempt, lazy))).score for lazy in [zeros, *zip(*self.cases)]
        )

    def judge(self, attempts: Sequence[Attempt]) -> Outcome:
        verdict = self.exercise.assess(attempts)
        if verdict.status == "right":
            return Outcome(self.points, "Right.")
        tidy = [replace(each, changed_input=None) for each in attempts]
        if self.exercise.assess(tidy).status == "right":
            return Outcome(0, verdict.message, evidence=verdict.evidence)
        named = list(self.exercise.name_mistakes(attempts))
        message = _describe_error(attempts) or "A result is not right."
        return Outcome(0, message, named, verdict.evidence)


@dataclass(frozen=True)
class AccuracyPart:
    """The points of the highest step that the share of right labels reaches."""

    title: str
    steps: Mapping[float, float]
    cases: list[Case]
    labels: Any

    @property
    def points(self) -> float:
        return max(self.steps.values())

    @property
    def expected(self) -> Sequence[Any]:
        return [self.labels]

    def judge(self, attempts: Sequence[Attempt]) -> Outcome:
        if error := _describe_error(attempts):
            return Outcome(0, error)
        labels = np.asarray(self.labels)
        try:
            predicted = comparing.in_form_of(labels, attempts[0].value)
        except comparing.WrongForm:
            return Outcome(0, "It should return one label for each image, like those it is given.")
        accuracy = np.mean(predicted == labels)
        score = max((points for step, points in self.steps.items() if accuracy >= step), default=0)
        needed = f"Full marks need {max(self.steps):.1%}."
        message = f"It labelled {accuracy:.1%} of the images rightly. {needed}"
        wrong = np.flatnonzero(predicted != labels)[:10]
        slips = "\n".join(f"image {i}: {predicted[i]}, for {labels[i]}" for i in wrong)
        return Outcome(score, message, evidence={"The first wrong labels": slips})


def as_number(value: Any) -> float | None:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return float(value) if is_number and abs(value) < 1e38 else None


@dataclass(frozen=True)
class NumberPart:
    """All of its points for a number within the tolerance, and otherwise none."""

    value: float
    points: float
    tolerance: float
    title: str = "Your number"

    @property
    def cases(self) -> list[Case]:
        return [()]

    @property
    def expected(self) -> Sequence[Any]:
        return [self.value, self.tolerance]

    def judge(self, attempts: Sequence[Attempt]) -> Outcome:
        if (number := as_number(attempts[0].value)) is None:
            return Outcome(0, NOT_A_NUMBER)
        gap = abs(number - self.value)
        # In floats, 0.8 - 0.7 is a little over 0.1.
        if gap <= self.tolerance + 1e-12 * (self.tolerance + abs(self.value)):
            return Outcome(self.points, "Right.")
        expected = {"Expected": f"{self.value:g}, within {self.tolerance:g}"}
        return Outcome(0, f"{number:g} is not near enough.", evidence=expected)


def _describe_error(attempts: Sequence[Attempt]) -> str:
    for each in attempts:
        if each.error:
            where = f", at `{each.error_lines[-1]}`" if each.error_lines else ""
            return f"It stopped with {each.error.partition(':')[0]}{where}."
    return ""
