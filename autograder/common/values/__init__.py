"""Python values as trees of plain data, and back. `tree` is the way in.

`standard`, `arrays` and `tables` each know one family of types. Their `parts` takes a value apart, as a tag and
simpler values, and their `build` puts it together. What `build` is given may come from a student's process.
"""
