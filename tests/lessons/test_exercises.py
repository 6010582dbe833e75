"""Every exercise of every lesson, against right answers, wrong ones and lazy ones."""

import importlib
from pathlib import Path

import numpy as np
import pytest

from coursekit import lessons
from coursekit.exercises.core import Exercise, Quiz

LESSONS = {
    path.parent.name: importlib.import_module(f"coursekit.lessons.{path.parent.name}.exercises")
    for path in sorted(Path(lessons.__file__).parent.glob("*/exercises.py"))
}
EXERCISES = {
    f"{lesson}.{name}": value
    for lesson, module in LESSONS.items()
    for name, value in vars(module).items()
    if isinstance(value, Exercise)
}
MISTAKES = {
    f"{name}.{number}": (exercise, mistake)
    for name, exercise in EXERCISES.items()
    for number, mistake in enumerate(exercise.mistakes)
}
each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def part_by_part(change, exercise):
    """The solution, with `change` applied to each array that it returns."""

    def answer(*inputs):
        value = exercise.answer(*inputs)
        if isinstance(value, tuple):
            return tuple(change(np.asarray(part)) for part in value)
        return change(np.asarray(value))

    return answer


@each_exercise
def test_the_solution_passes_when_pasted_into_a_notebook(exercise):
    notebook = {"np": np}
    for each in exercise.answer.__globals__.values():
        if isinstance(each, Exercise):
            exec(each.solution_code, notebook)
    assert exercise.judge(notebook[exercise.name]).status == "right"


@pytest.mark.parametrize("name", EXERCISES)
def test_a_differently_written_answer_passes(name):
    lesson, function = name.split(".")
    answer = getattr(importlib.import_module(f"tests.lessons.{lesson}.answers"), function)
    verdict = EXERCISES[name].judge(answer)
    assert verdict.status == "right", verdict.as_note()


@each_exercise
@pytest.mark.parametrize(
    "change",
    [
        lambda array: array.tolist() if array.size else array,
        lambda array: array.astype(np.float32) if array.dtype == float else array,
    ],
    ids=["list", "float32"],
)
def test_the_type_of_a_right_answer_does_not_matter(exercise, change):
    assert exercise.judge(part_by_part(change, exercise)).status == "right"


@each_exercise
def test_the_stub_is_not_tried(exercise):
    def stub(*inputs):
        raise NotImplementedError

    assert exercise.judge(stub).status == "not tried"


@pytest.mark.parametrize(("exercise", "mistake"), MISTAKES.values(), ids=MISTAKES)
def test_each_mistake_gets_its_own_message(exercise, mistake):
    verdict = exercise.judge(mistake.example)
    assert (verdict.status, verdict.message) == ("wrong", mistake.message)


@each_exercise
def test_lazy_answers_fail(exercise):
    first = exercise.answer(*exercise.cases[0])
    lazy = [part_by_part(np.zeros_like, exercise), lambda *_: first, lambda *_: None]
    lazy += [lambda *inputs, i=i: inputs[i] for i in range(len(exercise.parameters))]
    assert {exercise.judge(answer).status for answer in lazy} == {"wrong"}


@each_exercise
def test_there_is_enough_help(exercise):
    assert len(exercise.cases) >= 3
    assert len(exercise.hints) >= 2
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes) >= 2
    assert exercise.answer.__doc__


@pytest.mark.parametrize("lesson", [lesson.topic for lesson in lessons.LESSONS])
def test_every_quiz_option_is_explained(lesson):
    quiz = LESSONS[lesson].quiz
    assert isinstance(quiz, Quiz)
    for question in quiz.questions:
        assert len(dict(question.options)) == 1 + len(question.wrong) >= 3
        assert all(len(why.split()) >= 6 for why in [question.right[1], *question.wrong.values()])
