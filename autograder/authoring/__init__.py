"""An instructor's tools: starting a course, auditing it, and trying it on a simulated class."""
