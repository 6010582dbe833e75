"""The machinery of checks, hints, worked solutions and quizzes, which every lesson shares."""
