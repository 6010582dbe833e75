from tests.lessons.harness import Change

CHANGES = [Change("exercises.mirror.hint()", "exercises.mirror.solution()")]
