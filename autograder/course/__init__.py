"""The course as nbgrader sees it: folders, masters, releases and the gradebook."""
