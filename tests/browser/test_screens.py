"""Every screen, on a phone either way up and on a desktop, light and dark, in both languages.

None may scroll sideways, break or cut a word, hide its buttons, leave English in a translation, or have a serious
finding by axe-core.
"""

import re
from pathlib import Path

import pytest

from kabal_server.moderation.actions import Order
from tests.support.browser import DESKTOP, PHONE
from tests.support.busy_site import SETTINGS, fill_site, open_page, sign_in
from tests.support.events import Event
from tests.support.moderation import beat, operator
from tests.support.screens import DESKTOP_SIZES, PHONE_SIZES, Viewer
from tests.support.tour_review import LOST_GAME, reviewed

pytestmark = [pytest.mark.chromium_only("Firefox cannot be given a language"), pytest.mark.timeout(900)]
NAMES = ["Ada", "Bjørn Olav", "Cecilie", "Dag", "Mia", "Kabalklubben", "Fredagskabal", "Våren"]
SEEN_ELSEWHERE = re.compile("|practice/.*|review/.*")
DIALOGS = {
    "account": ["Link a device", "Recovery code", "Sign out", "Delete account"],
    "lobby": ["Open a public room"],
    "tournaments": ["New tournament"],
    "tournament-manage": ["Settings", "Notice"],
    "clubs": ["Found a club"],
    "club": ["Add a weekly"],
    "club-season": ["New season"],
    "player": ["Report", "Challenge"],
    "moderation-invitations": ["New invitation"],
}


@pytest.fixture(params=["en-phone", "nb-phone", "en-desktop", "nb-desktop"])
async def view(request, world, visit):
    language, device = request.param.split("-")
    device, sizes = (PHONE, PHONE_SIZES) if device == "phone" else (DESKTOP, DESKTOP_SIZES)
    visitors, faults = [], set()

    async def view(address=""):
        visitors.append(await visit(world, address, device, locale=language))
        return Viewer(visitors[-1], language, sizes, faults)

    view.faults = faults
    yield view
    for visitor in visitors:
        visitor.forgive_network_errors()


def slug(words):
    return "-".join(re.findall("[a-z]+", words.lower()))


async def resign(viewer):
    await viewer.visitor.client("client.ask({type: 'resign', run: client.state.run.state.run})")


async def play_line(viewer, moves):
    """Each move waits for the server's answer to the one before, which may have turned its card up."""
    for move in moves:
        await viewer.visitor.client(f"client.state.run.play('{move}')")
        await viewer.visitor.client("client.until(() => !client.state.run.pending.length)")


def latest_line(world, game):
    return [str(move) for move in world.dealer.dealt[game][-1].moves]


@pytest.mark.settings(**SETTINGS)
async def test_the_pages_of_a_busy_site(world, view):
    mia, pages = await fill_site(world, NAMES)
    viewer, seen = await view("nowhere"), []
    await sign_in(viewer.visitor, mia)
    await open_page(viewer.visitor, "", ".card")
    await viewer.look("page-notices", "#alarm button")
    await open_page(viewer.visitor, "appeals", ".entries")
    for address, drawn in (pages | {"moderation/rooms": "h1"}).items():
        if SEEN_ELSEWHERE.fullmatch(address):
            continue
        name = slug(" ".join(it for it in re.split(r"/|\?\w+=", address) if re.fullmatch("[a-z-]+", it))) or "front"
        seen.append(name)
        await open_page(viewer.visitor, address, drawn)
        await viewer.look(f"page-{name}-{seen.count(name)}", f"main {drawn}")
        for label in DIALOGS.get(name, ()):
            await viewer.look_at_dialog(f"page-{name}-{slug(label)}", label)
    assert not view.faults, "\n".join(sorted(view.faults))


@pytest.mark.settings(no_rate_limits=True)
async def test_the_table_from_a_first_visit_to_a_personal_best(world, view):
    viewer = await view()
    await viewer.look("table-first-visit", ".banner a")
    for label in ("Settings", "Resign", "Race a bot", "Play a friend"):
        await viewer.look_at_dialog(f"table-{slug(label)}", label)
    await viewer.visitor.type_keys("?")
    await viewer.look("table-keys", "dialog")
    await viewer.page.keyboard.press("Escape")
    await viewer.visitor.type_keys("   ")
    await viewer.press("Hint")
    await viewer.look("table-hint", ".card.hinted")
    await resign(viewer)
    await viewer.look("table-resigned", ".overlay h2")
    for seconds in (200, 100):
        await viewer.ask(type="practice", game="easthaven")
        await world.wait(seconds)
        await play_line(viewer, latest_line(world, "easthaven"))
    await viewer.look("table-personal-best", ".overlay .personal-best")
    await open_page(viewer.visitor, f"player/{await viewer.visitor.client('client.player.id')}", "table")
    await viewer.look("table-own-profile", "main table")

    await open_page(viewer.visitor, "practice/eight-off/1", ".suit-S")
    await viewer.visitor.see("#1")
    await viewer.visitor.tap("4C")
    await viewer.look("table-refusal", ".card.refused")
    await viewer.press("Settings")
    for label in ("Left-handed layout", "Four-colour pack"):
        await viewer.page.get_by_label(await viewer.named(label)).check()
    await viewer.page.keyboard.press("Escape")
    await viewer.visitor.type_keys("qw")
    await viewer.look("table-left-handed", ".left-handed .card")
    await world.stop()
    await viewer.look("table-reconnecting", ".banner a[href^='#/offline']")
    await open_page(viewer.visitor, "boards", ".primary")
    await viewer.look("table-unreachable", "main .primary")
    assert not view.faults, "\n".join(sorted(view.faults))


async def test_the_lessons_and_reviews(world, view):
    viewer = await view("learn/eight-off")
    await viewer.look("learn-lesson", ".coach")
    await open_page(viewer.visitor, "learn/eight-off/no-king", ".card")
    await viewer.look("learn-exercise", ".coach")
    for card in ("QD", "8S", "7S"):
        await viewer.visitor.tap(card)
    await viewer.look("learn-exercise-failed", ".starters .primary")

    ada, bob = await world.players(*NAMES[:2])
    bad_choice = {"game": "easthaven", "deal": 5002, "moves": "QS-4 deal JD-3 5H-7 4C-7 deal"}
    for name, game, drawn in (("odds", bad_choice, ".odds"), ("lost", LOST_GAME, ".where")):
        await reviewed(world, ada, **game)
        address = f"review/{game['game']}/{game['deal']}?moves={game['moves'].replace(' ', '+')}"
        await open_page(viewer.visitor, address, drawn)
        await viewer.look(f"review-{name}", ".arrows")
    await viewer.press("Play on from here")
    await viewer.look("review-play-on", ".score")

    await world.race(ada, bob)
    await world.play_slowly(ada, world.winning_line(ada)[:-20], pause=2)
    await ada.resign()
    await open_page(viewer.visitor, f"review/{ada.run['contest']}/{ada.run['run']}", "h1")
    await viewer.look("review-closed", "main h1")
    await world.win_honestly(bob)
    await reviewed(world, ada, contest=ada.run["contest"], run=ada.run["run"])
    await viewer.page.reload()
    await viewer.look("review-race", "main table")
    assert not view.faults, "\n".join(sorted(view.faults))


@pytest.mark.settings(no_rate_limits=True)
async def test_finding_a_game(world, view, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    world.bots = "tests.transcripts.no_bots"
    await world.restart()
    ada, bob, cy, dag, mia = await world.players(*NAMES[:5])
    await world.race(ada, bob, game="easthaven")
    await world.win(ada)
    await bob.resign()
    await beat(world, mia, bob)
    challenge = (await ada.ask("create_challenge", game="eight-off"))["code"]
    await ada.ask("list_challenge", code=challenge)
    await world.win(ada)
    starts = world.clock.wall + 20 * 60_000
    await ada.ask("create_tournament", name=NAMES[6], format="arena", game="easthaven", starts=starts, listed=True)
    await world.duel(cy, dag)
    await cy.play(world.winning_line(cy)[:40])
    await world.room(bob, seats=4, public=True)
    await world.wait(2)

    viewer = await view("practice/easthaven/3")
    await viewer.look("find-front", ".front-lobby a[href^='#/room']")
    await open_page(viewer.visitor, "lobby", ".of-race")
    await viewer.look("find-lobby", ".of-race")
    await open_page(viewer.visitor, "watch", ".lanes")
    await viewer.look("find-races", ".lanes")
    await open_page(viewer.visitor, f"watch/{(await cy.get('room'))['code']}", ".lanes")
    await viewer.look("find-watching", ".lanes")
    await open_page(viewer.visitor, f"challenge/{challenge}", ".primary")
    await viewer.look("find-challenge", "main .primary")
    await open_page(viewer.visitor, "", ".card")
    await viewer.press("Quick match")
    await viewer.look("find-queue", ".awaited > *")
    await viewer.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 10_000; }")
    await viewer.look("find-stand-ins", ".awaited button >> nth=2")
    await viewer.ask(type="race_ghost", game="easthaven")
    await viewer.look("find-ghost-race", ".score .lanes")
    await resign(viewer)
    await viewer.look("find-ghost-result", ".overlay h2")
    await viewer.ask(type="practice", game="easthaven")

    await mia.ask("offer_duel", player=await viewer.visitor.client("client.player.id"), game="eight-off")
    mia.unread.clear()
    await viewer.look("find-challenged", "button.primary:text-matches('Accept|Godta')")
    await viewer.press("Accept")
    await viewer.look("find-countdown", ".countdown")
    await world.deal(mia)
    await viewer.page.locator(".score .lanes").wait_for()
    await play_line(viewer, world.winning_line(mia)[:30])
    await world.wait(60)
    await mia.play(world.winning_line(mia)[:45])
    await world.wait(1)
    await viewer.look("find-duel", ".score .lanes")
    await play_line(viewer, world.winning_line(mia)[30:])
    await mia.resign()
    await viewer.look("find-duel-result", ".overlay a[href^='#/replay']")
    assert not view.faults, "\n".join(sorted(view.faults))


@pytest.mark.settings(no_rate_limits=True)
async def test_a_room_and_the_dailies(world, view):
    ada, bob = await world.players(*NAMES[:2])
    await ada.ask("daily", game="easthaven")
    await world.win(ada)
    await world.wait(2 * 86400)
    viewer = await view("daily")
    await viewer.visitor.lift()
    await viewer.page.locator(".calendar button.day").first.click()
    await viewer.look("daily-past", "dialog")
    await viewer.page.keyboard.press("Escape")
    await open_page(viewer.visitor, "", ".card")
    await viewer.ask(type="daily", game="easthaven")
    await world.wait(150)
    await play_line(viewer, latest_line(world, "easthaven"))
    await viewer.look("daily-result", ".overlay input")
    await open_page(viewer.visitor, "daily", ".calendar .won")
    await viewer.look("daily-played", ".calendar .won")

    await open_page(viewer.visitor, "", ".felt")
    code = (await viewer.ask(type="create_room", game="eight-off", seats=4))["code"]
    for guest in (ada, bob):
        await guest.ask("join_room", code=code)
    await ada.ask("ready")
    await viewer.look("room", ".seats li >> nth=2")
    await viewer.press("Run the room")
    await viewer.look("room-host", "dialog")
    await viewer.look_at_dialog("room-settings", "Settings")
    await viewer.page.keyboard.press("Escape")
    await bob.ask("ready")
    await viewer.ask(type="ready")
    await viewer.ask(type="start")
    await world.deal(ada, bob)
    await world.win(ada)
    await viewer.look("room-race", ".score .lanes")
    other_tab = Viewer(await viewer.visitor.new_tab(), viewer.language, viewer.sizes, view.faults)
    await other_tab.look("room-other-tab", ".overlay h2")
    await other_tab.page.close()
    await resign(viewer)
    await bob.resign()
    await viewer.look("room-result", ".overlay a[href^='#/replay']")
    assert not view.faults, "\n".join(sorted(view.faults))


@pytest.mark.settings(countdown=0, no_rate_limits=True)
async def test_a_tournament_and_the_closed_doors(world, view):
    ada, bob = await world.players(*NAMES[:2])
    event = await Event.create(world, ada, bob, name=NAMES[6], rounds=2)
    viewer = await view(f"join/{event.join_code}")
    await viewer.look("event-invitation", "main .primary")
    await viewer.press("Join")
    await viewer.look("event-name", "dialog")
    await viewer.page.locator("dialog input").fill(NAMES[2])
    await viewer.page.keyboard.press("Enter")
    await viewer.page.locator("dialog").wait_for(state="detached")
    await world.wait(1)
    await viewer.look("event-entered", "main h1")
    await open_page(viewer.visitor, "", ".card")
    await viewer.look("event-practice", "#event-bar > *")
    await event.direct("set", settings={"show_join_code": True})
    wall = await view(f"projector/{event.code}")
    await wall.look("event-projector-waiting", ".join-card")
    await event.direct("start_round")
    await world.deal(ada, bob)
    await world.wait(2)
    await wall.look("event-projector-round", ".lanes")
    await wall.page.close()
    await viewer.look("event-round", ".score .lanes")
    await event.finish(ada, bob)
    await resign(viewer)
    await viewer.page.locator(".overlay h2").wait_for()
    await world.wait(2)
    await viewer.look("event-result", ".overlay a[href^='#/tournament']")

    forgotten = await view("nowhere")
    await forgotten.page.evaluate("localStorage['kabal.token'] = JSON.stringify('0'.repeat(43))")
    await forgotten.page.goto(f"{forgotten.visitor.url}/?#/account")
    await forgotten.look("door-signed-out", ".panels.two input")
    stranger = await view("join/WRONG22")
    await stranger.look("door-wrong-code", ".sorry input")
    await open_page(stranger.visitor, "signed-out/deleted", "h1")
    await stranger.look("door-deleted", "main h1")
    await operator(world).do(Order("ban", player=NAMES[2], reason=NAMES[7]))
    await world.restart(invitation_only=True)
    await viewer.page.reload()
    await viewer.look("door-banned", "main:not(:has(.play)) h1")
    await (await view()).look("door-invitation", "main:not(:has(.play)) input")
    assert not view.faults, "\n".join(sorted(view.faults))
