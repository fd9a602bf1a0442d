async def test_a_code_is_taken_from_a_link_or_a_sentence(world):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    code = await world.room(ada, seats=3)
    assert (await bob.ask("join_room", code=f"{world.url}/#/room/{code}"))["code"] == code
    assert (await cy.ask("watch", code=f'"{code.lower()}".'))["code"] == code
    link = (await ada.ask("code", purpose="link"))["code"]
    assert (await world.client(code=f"“{link}”.")).player.id == ada.id
