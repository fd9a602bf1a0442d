"""A server with something on every page, and a moderator's walk through them."""

from kabal_server.moderation.actions import Order

from .clubs import Club
from .moderation import held_win, moderate, operator

SETTINGS = {"hold_ms_per_decision": 300, "no_rate_limits": True}


async def fill_site(world, names):
    """Returns the moderator, who also organises the club, and each page's address with what shows once it is drawn."""
    ada, bob, cy, dag = await world.players(*names[:4])
    club = await Club.found(world, ada, bob, cy, dag, organiser=names[4], name=names[5])
    mia = club.organiser
    await operator(world).do(Order("grant", player=mia.id))
    await club.weekly(name=names[6])
    await club.season(name=names[7])
    series = await club.event(ada, bob, cy, name=names[6], rounds=1)
    await series.round(ada, bob, cy)
    knockout = await club.event(ada, bob, cy, dag, name=names[6], format="knockout")
    coming = await club.event(ada, bob, name=names[6], rounds=3, listed=True)
    await coming.direct("notice", text=names[7])
    await coming.direct("set", settings={"rounds": 4}, reason=names[7])
    await world.duel(ada, bob)
    contest, run = ada.run["contest"], ada.run["run"]
    await world.win_honestly(ada)
    await bob.resign()
    held = await held_win(world, mia, bob)
    await bob.resign()
    other = await held_win(world, cy, dag)
    await dag.resign()
    await cy.ask("appeal", run=other, text=names[7])
    await ada.ask("report", player=dag.id, topic="name", text=names[7])
    await moderate(mia, "rename", player=dag.id, name=names[3] * 2, reason=names[7])
    await moderate(mia, "invite", uses=5, duration_ms=86_400_000, reason=names[7])
    await operator(world).do(Order("strike", run=held, reason=names[7]))
    for player in (ada, bob, cy, dag, mia):
        await player.ask("leave")
    await knockout.direct("start_round")
    await knockout.dealt(ada, bob, cy, dag)
    await world.drop(mia)
    return mia, {
        "": "[data-card]",
        "practice/easthaven/5": "[data-card]",
        "offline": "[data-card]",
        "daily": ".panel",
        "lobby": "h1",
        "watch": "h1",
        "learn": "h1",
        "learn/easthaven": "[data-card]",
        "rules/easthaven": "h1",
        "rules/eight-off": "h1",
        "boards/eight-off/fastest": "table",
        "boards/eight-off/rating": "h1",
        "boards/easthaven/daily": ".empty",
        "boards/eight-off/bots": ".house-bot",
        f"player/{ada.id}": "table",
        f"replay/{contest}": "[data-card]",
        f"review/{contest}/{run}": "h1",
        "review/eight-off/1?moves=TC-c": "[data-card]",
        "account": ".panel",
        "appeals": ".entries",
        "tournaments": ".events",
        f"tournament/{series.code}": ".podium",
        f"tournament/{series.code}?tab=runs": ".runs",
        f"tournament/{knockout.code}": ".bracket",
        f"tournament/{coming.code}": ".join-card",
        f"tournament/{coming.code}?tab=log": ".log",
        f"tournament/{coming.code}?tab=share": ".join-card",
        f"tournament/{coming.code}?tab=manage": ".panel .row",
        f"projector/{series.code}": ".podium",
        "clubs": ".events",
        f"club/{club.code}": ".weeklies",
        f"club/{club.code}/season": "table",
        f"club/{club.code}/dailies": ".empty",
        f"club/{club.code}/members": ".people",
        "moderation": ".entries",
        f"moderation/run/{other}": ".chart",
        f"moderation/player/{dag.id}": ".entries",
        "moderation/players": ".entries",
        "moderation/tournaments": ".entries",
        "moderation/clubs": ".entries",
        "moderation/log": ".entries",
        "moderation/invitations": ".entries",
        "nowhere": "h1",
    }


async def sign_in(visitor, player):
    await visitor.page.evaluate("(token) => localStorage['kabal.token'] = JSON.stringify(token)", player.token)
    await visitor.page.goto(f"{visitor.url}/?#/nowhere")
    await visitor.page.locator("h1").wait_for()


async def open_page(visitor, address, drawn):
    await visitor.page.evaluate(
        "(it) => { document.querySelector('main').replaceChildren(); location.hash = it }", f"#/{address}"
    )
    await visitor.page.locator(f"main {drawn}").first.wait_for()
