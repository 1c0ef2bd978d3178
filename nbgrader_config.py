from autograder.course.doors import configure

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "naive_bayes"
c.CourseDirectory.release_directory = "assignments"
configure(c)
