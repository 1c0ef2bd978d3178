"""How to tell the files that hold students' work or grades, under any name and after any copying."""

# Pages and XML carry it in a comment, since nothing else about them is fixed.
SIGNATURE = "Written by the autograder from the work of students"

# For each kind of file, texts that it always has.
RECORDS = {
    "a report, a marking page or feedback": [SIGNATURE],
    "a gradebook": ["CREATE TABLE submitted_assignment"],
    "an export of grades": ["email,assignment,status,score,score_so_far"],
    "nbgrader's export of grades": ["email,raw_score,late_submission_penalty"],
    "an export of grades for scripts": ["max_score", "seconds_late", "penalty", "repairs"],
    "the result of a submission": ["fingerprint", "max_score", "counter_example", "suspect_line"],
    "a marker's file": ["format: autograder-marks"],
}
