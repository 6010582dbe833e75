"""Marking in the browser: the page, the assistants' shares, and the files that come back."""
