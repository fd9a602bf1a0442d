"""Tournaments: entering them, starting their races, scoring them, ruling on them and showing them.

Every start and every ruling goes into a signed log. The table is derived from that log and the runs, by
`kabal_protocol.tournaments.scoresheet`, which is also what an audit uses.
"""
