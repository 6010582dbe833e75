"""Bring a learner's folder up to date, and move their work into the new lessons."""
