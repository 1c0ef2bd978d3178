"""What the grader and the student's notebook both need. Imports nothing else of the package."""
