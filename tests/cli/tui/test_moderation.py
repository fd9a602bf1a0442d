"""Invitations, notices, appeals, reports and blocks in the full-screen client."""

import pytest

from kabal_cli.tui.app import KabalApp
from kabal_cli.tui.screens.profile import ProfileScreen
from kabal_server.moderation.actions import Order
from tests.support.moderation import operator
from tests.support.terminal import see
from tests.support.world import eventually


@pytest.mark.settings(invitation_only=True)
async def test_a_player_is_asked_for_an_invitation_and_appeals_reports_and_blocks(world):
    admin = operator(world)
    code = (await admin.do(Order("invite", uses=2)))[0].invitation.code
    bob = await world.player("bob", invitation=code)
    app = KabalApp(world.url, "ada")
    async with app.run_test(notifications=True) as pilot:
        await see(app, "Your invitation")
        await pilot.press("x", "enter")
        await see(app, "That invitation is wrong")
        await pilot.press(*code, "enter")
        await eventually(lambda: app.connector.client)
        client = app.connector.client
        run = await client.daily("eight-off")
        await client.resign(run)
        await admin.do(Order("strike", "A second account.", run=run.id))
        await world.wait(1)
        await see(app, "From the moderators")
        app.clear_notifications()

        await app.push_screen(ProfileScreen(client, client.player.id))
        await see(app, "This run has been struck")
        await pilot.press("a")
        await see(app, "What should be known?")
        await pilot.press(*"no", "enter")
        await see(app, "Your appeal has been sent")

        await app.push_screen(ProfileScreen(client, bob.id))
        await see(app, "Against them")
        await pilot.press("b")
        await see(app, "bob is blocked")
        await pilot.press("r")
        await see(app, "Their name")
        await pilot.press("n")
        await see(app, "What should be known?")
        await pilot.press(*"odd", "enter")
        await see(app, "Your report has been sent")
        own = await client.moderation.own()
    assert sorted((it.kind, it.topic, it.text) for it in own.cases) == [
        ("appeal", None, "no"),
        ("report", "name", "odd"),
    ]
    assert ([it.name for it in own.blocked], [it.read for it in own.notices]) == (["bob"], [True])
