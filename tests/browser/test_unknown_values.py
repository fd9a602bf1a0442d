"""A later server may send values that this client has never heard of."""

from playwright.async_api import expect

LATER = {"resigned": "forfeited", "race": "relay", "quick": "arena", "ok": "queried", "free": "limited"}


async def test_a_race_with_unknown_kinds_outcomes_and_settings_is_played_and_reads_well(world, visit):
    def as_later(frame):
        for known, later in LATER.items():
            for field in ("outcome", "kind", "status", "undo"):
                frame = frame.replace(f'"{field}":"{known}"', f'"{field}":"{later}"')
        return frame

    def relay(page_side):
        page_side.connect_to_server().on_message(lambda frame: page_side.send(as_later(frame)))

    await world.restart(countdown=0)
    ada, bob = await visit(world, "rules"), await world.player("bob")
    await ada.page.route_web_socket("**/ws", relay)
    await ada.go()
    await ada.page.reload()
    await ada.at_move(0)
    await bob.ask("queue", game="easthaven")
    await ada.press("Quick match")
    await ada.see("rated relay")
    await ada.tap("deal")
    await ada.at_move(1)
    await bob.get("run")
    await bob.resign()
    await ada.see("queried · 0")
    await ada.client("client.ask({type: 'resign', run: client.state.run.state.run})")
    await ada.see("Ended with 0 cards home")
    await expect(ada.page.locator(".overlay tbody tr")).to_have_count(2)
    await expect(ada.page.locator("body")).not_to_contain_text("undefined")
