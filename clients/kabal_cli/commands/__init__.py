"""The commands: their arguments and their exit statuses. The work is done in the other packages.

Each command imports what it needs only when it runs, so that `kabal --help` is quick.
"""
