"""Samples of the `kabal` commands."""

import json

from .catalogue import sample
from .community import ADA, AUDITED_DAY, BOB, GAME
from .visit import command_in


def in_turn(who, *lines):
    """One sample of these commands. Each may name the fields of the site, and end with a note in brackets."""
    parts = [line.removesuffix(")").partition(" (")[::2] for line in lines]

    @sample(*(command_in(line) + f" ({note})" * bool(note) for line, note in parts))
    async def run(visit):
        site = visit.site
        fields = {"won": site.wins[ADA][-1], "in_event": site.event.runs[ADA], **vars(site)}
        for line, note in parts:
            await visit.kabal(who, line.format(**fields), note)


def each(who, *lines):
    for line in lines:
        in_turn(who, line)


each("ada", "lobby", "leaderboard", "leaderboard --me (around)", "profile", "profile --vs bob (versus)", "stats")
each("ada", "history", "watch", "coming", "notices", "ladder", "replay {won.run}", "daily --status (status)")
each("ada", f"audit {GAME} --date {AUDITED_DAY}", "account devices", "account listed", "account export")
each("ada", "club list", "club show {club.code}", f"club daily {{club.code}} {GAME}", "club season {club.code}")
each("ada", "tournament list --mine", "tournament results", "tournament watch {arena.code}")
each("ada", *(f"tournament {it} {{event.code}}" for it in ("show", "export", "audit")))
each("", *(f"admin {it}" for it in ("held", "moderators", "queue", "players", "rooms", "log", "invitations")))
each("", "admin tournaments", "admin clubs", "admin review {held}", "admin evidence --runs 3", "admin rebuild")
in_turn("ada", "block cy", "unblock cy", "account revoke --yes")


@sample("kabal practice", "kabal daily", "kabal challenge")
async def playing_alone(visit):
    for line in (f"practice {GAME}", f"daily {GAME}", f"challenge --join {visit.site.challenge}"):
        await visit.kabal("ada", line, typed="resign\n")


@sample("kabal race", "kabal bot")
async def racing(visit):
    async def give_up(rival):
        await visit.world.deal(rival)
        await visit.must(rival, "leave")

    for line in ("race", "bot --speed 1000000 --level easy"):
        (bob,) = await visit.players("bob")
        code = (await visit.must(bob, "create_room", game=GAME))["code"]
        await visit.must(bob, "ready")
        await visit.kabal("ada" * (line == "race"), f"{line} --join {code}", typed="resign\n", meanwhile=give_up(bob))


@sample(*(f"kabal account {it}" for it in ("join", "link", "recover", "sign-out")))
async def accounts(visit):
    (mia,) = await visit.players("mia")
    invitation = (await visit.must(mia, "invitations"))["invitations"][0]["code"]
    await visit.kabal("newcomer", f"account join {invitation}")
    await visit.kabal("ada", "account link")
    await visit.kabal("newcomer", "account recover --yes")
    await visit.kabal("newcomer", "account sign-out --yes")


in_turn(
    "ada",
    "tournament sit-out {event.code}",
    "tournament leave {event.code} --yes",
    "tournament join {event.code} --later",
)
in_turn(
    "olga",
    "tournament create Next --club {club.code}",
    "tournament invite {event.code}",
    "tournament set {event.code} --title Saturday",
    "tournament notice {event.code} Welcome.",
    *(f"tournament {it} {{event.code}} {{in_event}} --reason Why. --yes" for it in ("strike", "restore")),
    *(f"tournament {it} {{event.code}} bob --yes" for it in ("remove", "admit", "add-organiser", "drop-organiser")),
    *(f"tournament {it} {{event.code}} --yes" for it in ("new-join-code", "pause", "resume", "start", "abort")),
    "tournament void {event.code} --round 1 --yes",
    "tournament replay {event.code} --round 2 --yes",
    "tournament abort {event.code} --yes (replayed round)",
    "tournament finish {event.code} --yes",
    "tournament hand-over {event.code} cy --yes",
)
in_turn("ada", "club create Another --zone UTC", "club leave {club.code} --yes", "club join {club.invitation}")
in_turn(
    "olga",
    "club set {club.code} --about Words.",
    *(f"club {it} {{club.code}} ada" for it in ("add-organiser", "drop-organiser", "remove", "readmit")),
    "club add-weekly {club.code} Late monday 21:00",
    *(f"club {it}-weekly {{club.code}} Late --yes" for it in ("pause", "resume", "drop")),
    "club set-season {club.code} Summer --first 2030-06-01 --last 2030-08-31 --best 2",
    "club drop-season {club.code} Summer --yes",
    "club invite {club.code} --new --yes",
    "club close {club.code} --confirm Kabalen",
)


@sample("kabal report", "kabal appeal", *(f"kabal admin {it}" for it in ("dismiss", "release", "strike", "reverse")))
async def rulings(visit):
    filed = json.loads(await visit.kabal("ada", "report bob --for name --json"))
    await visit.kabal("", f"admin dismiss {filed['case']['case']}")
    await visit.kabal("bob", f"appeal {visit.site.held}")
    await visit.kabal("", f"admin release {visit.site.held} --yes")
    await visit.kabal("", f"admin strike {visit.site.wins[ADA][-1].run} --reason Why. --yes")
    (last,) = await visit.world.query("SELECT max(number) AS number FROM moderation_log")
    await visit.kabal("", f"admin reverse {last['number']} --yes")


@sample("kabal admin invite", "kabal admin uninvite")
async def invitations(visit):
    made = json.loads(await visit.kabal("", "admin invite --json"))
    await visit.kabal("", f"admin uninvite {made['invitation']['code']}")


in_turn("", "admin bar rudest", "admin unbar rudest", "admin grant cy", "admin ungrant cy")
in_turn("", f"admin rename {BOB} robert", *(f"admin {it} {BOB}" for it in ("unlock-name", "ban", "unban")))
in_turn("", "admin close {knockout.code} --reason Why.", "admin reopen {knockout.code}")
in_turn("ada", "account rename adelaide")


@sample("kabal account delete")
async def leaving(visit):
    (ada,) = await visit.world.query("SELECT name FROM players WHERE id = :id", id=ADA)
    await visit.kabal(ada["name"], f"account delete --confirm {ada['name']}")


@sample("kabal admin backup", "kabal admin restore", on="sqlite")
async def backing_up(visit):
    await visit.kabal("", "admin backup backup.sqlite3")
    await visit.kabal("", "admin restore backup.sqlite3 --data restored")


@sample("kabal admin move", on="postgres")
async def moving(visit):
    await visit.kabal("", f"admin move --database {visit.services.new_cluster()['database']}")


@sample("kabal serve")
async def serving(visit):
    await visit.world.stop()
    await visit.kabal("", "serve --port 0", until="kabal is ready")
