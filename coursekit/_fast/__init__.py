"""Tuned inner loops. The methods are in the public functions that call them.

Nothing here checks its input, and `tests/_fast` compares each loop with its plain form.
"""
