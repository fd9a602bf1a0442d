"""Takes the place of the process that plays the server's bots, so that a scenario can play them itself."""


def answer(job):
    pass
