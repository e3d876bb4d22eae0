"""Answers in the style of learners' code, as `(exercise, mistake or None, source)`.

All are model-written and model-labelled, without sight of the checker. The kinds of mistake are
those of public questions, issues and repositories, but no code comes from there. Only a sample's
first run, which docs/testing.md reports, is a fair measure: for another, write a fresh one.
"""
