from autograder.cli import launch

launch()
