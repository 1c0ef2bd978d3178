"""From results, hand marks and the late policy to grades, in nbgrader's gradebook."""
