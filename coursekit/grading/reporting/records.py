"""All that is known of one student, and how it adds up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from coursekit.grading.reporting.collect import Submission
from coursekit.grading.results import Result

TOTAL = "total"


@dataclass(frozen=True)
class Given:
    """Points that a person gave, with their words to the student."""

    score: float | None
    comment: str = ""


@dataclass
class Record:
    submission: Submission
    result: Result
    answers: dict[str, str] = field(default_factory=dict)
    """The written answers, if the notebook could be read."""
    marks: dict[str, Given] = field(default_factory=dict)
    overrides: dict[str, Given] = field(default_factory=dict)

    @property
    def student(self) -> str:
        return self.submission.student

    def score(self, question: str) -> float | None:
        """Return the points for one question, or None if nobody knows them yet."""
        for given in (self.overrides.get(question), self.marks.get(question)):
            if given and given.score is not None:
                return given.score
        if self.answers.get(question) == "":
            return 0
        return next((mark.score for mark in self.result.marks if mark.question == question), None)

    def sum(self, questions: Iterable[str]) -> float | None:
        scores = [self.score(question) for question in questions]
        return None if None in scores else round(sum(filter(None, scores)), 6)

    def total(self, questions: Iterable[str]) -> float | None:
        return self.score(TOTAL) if TOTAL in self.overrides else self.sum(questions)


@dataclass(frozen=True)
class Scheme:
    """An assignment's questions, each with its points."""

    name: str
    coded: Mapping[str, float]
    written: Mapping[str, float]
    numbers: Mapping[str, str] = field(default_factory=dict)

    def title(self, question: str) -> str:
        """Return the question's name, after its number in the handout if it has one."""
        return f"{self.numbers[question]}, {question}" if question in self.numbers else question

    @property
    def points(self) -> dict[str, float]:
        return {**self.coded, **self.written}

    @property
    def most(self) -> float:
        return round(sum(self.points.values()), 6)
