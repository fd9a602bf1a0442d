"""Stands in for the house bots' process, so that a test can play their seats itself."""


def answer(job):
    pass
