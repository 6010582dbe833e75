"""Keep the class's record: whose work is whose, the marks, and what goes back to the LMS."""
