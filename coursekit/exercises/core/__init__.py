"""What every lesson's exercises and problems are made of. It needs only NumPy."""

from coursekit.exercises.core.build import Build
from coursekit.exercises.core.comparing import up_to_sign
from coursekit.exercises.core.exercise import Case, Exercise, exercise
from coursekit.exercises.core.problem import Drawn, Problem, Slip, Step, problem, tex
from coursekit.exercises.core.quiz import Question, Quiz

__all__ = [
    "Build",
    "Case",
    "Drawn",
    "Exercise",
    "Problem",
    "Question",
    "Quiz",
    "Slip",
    "Step",
    "exercise",
    "problem",
    "tex",
    "up_to_sign",
]
