"""Running a student's code: the fork server, its confinement, and the data channel."""
