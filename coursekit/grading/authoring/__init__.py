"""Write a master, and release its handout."""
