"""Lessons as data, and a learner's way through one."""
