from tests.lessons.harness import Change

CHANGES = [
    Change("number = 1", "number = 2"),
    Change("lessons = mixed.finished_lessons()", "lessons = [2, 7, 12]"),
    Change("problem.check()", "problem.solution()"),
]
