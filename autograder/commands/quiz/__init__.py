"""Practise questions in the terminal, check the banks, or export them."""
