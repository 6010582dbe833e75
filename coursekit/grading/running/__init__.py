"""Run a student's code where it can do no harm, and judge what it returns."""
