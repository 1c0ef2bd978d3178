"""The bundle that Gradescope builds its container from, and the program that runs in it."""
