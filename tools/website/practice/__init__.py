"""Exercises and problems that work on a lesson's page, in a Python that runs in the browser."""
