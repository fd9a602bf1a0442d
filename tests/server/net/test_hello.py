import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.world import http_get


async def test_a_name_makes_a_player_and_its_token_brings_them_back(world):
    ada = await world.player("ada")
    assert ada.welcome["now"] == world.clock.wall
    await world.restart()
    assert (await world.back(ada)).welcome["player"] == {"id": ada.id, "name": "ada", "bot": False}


@pytest.mark.sqlite_only
async def test_tokens_are_stored_hashed(world):
    ada = await world.player("ada", key="some random text")
    await world.stop()
    stored = b"".join(path.read_bytes() for path in world.settings["data"].iterdir())
    assert ada.id.encode() in stored
    assert ada.token.encode() not in stored


async def test_a_repeated_hello_with_its_key_gives_the_same_account(world):
    first, again = await world.player("ada", key="k1"), await world.player("ada", key="k1")
    assert (again.id, again.token) == (first.id, first.token)
    assert await (await world.wire()).refused("hello", protocol=1, name="ada", key="k2") == "name_taken"
    await world.wait(3600)
    assert await (await world.wire()).refused("hello", protocol=1, name="ada", key="k1") == "name_taken"


async def test_bot_is_fixed_when_the_player_is_made(world):
    robot = await world.player("robot", bot=True)
    assert (await (await world.wire()).hello(token=robot.token, bot=False)).welcome["player"]["bot"] is True


async def test_a_refused_hello_leaves_the_socket_open_for_another(world):
    await world.player("Ada")
    wire = await world.wire()
    assert await wire.refused("queue", game="easthaven") == "hello_required"
    assert await wire.refused("hello", protocol=2, name="bob") == "unsupported_protocol"
    assert await wire.refused("hello", protocol=1) == "malformed_message"
    assert await wire.refused("hello", protocol=1, name="ADA") == "name_taken"
    assert await wire.refused("hello", protocol=1, name=" ") == "bad_name"
    assert await wire.refused("hello", protocol=1, token="guess") == "bad_token"
    await wire.hello(name="bob")
    assert await wire.refused("hello", protocol=1, name="cy") == "already_greeted"


@pytest.mark.parametrize(
    ("frame", "code", "cause"),
    [
        ("{", "malformed_message", "not JSON"),
        (b"\xff\xfe", "malformed_message", "not JSON"),
        ("[1]", "malformed_message", "JSON object"),
        ('{"game":"easthaven"}', "malformed_message", "'type'"),
        ('{"type":"dance"}', "unknown_type", "'dance'"),
        ('{"type":"practice"}', "malformed_message", "'game' is missing"),
        ('{"type":"practice","game":"easthaven","deal":"7"}', "malformed_message", "'deal' should be a valid integer"),
        ('{"type":"create_room","game":"easthaven","seats":65}', "malformed_message", "'seats' should be less"),
        ('{"type":"practice","game":"spider"}', "unknown_game", "'spider'"),
        ('{"type":"ready"}', "not_in_room", "not in a room"),
        ('{"type":"join_room","code":"NOPE"}', "unknown_room", "'NOPE'"),
        ('{"type":"resign","run":"x"}', "unknown_run", "'x'"),
    ],
)
async def test_bad_input_gets_a_code_and_its_cause(world, frame, code, cause):
    ada = await world.player("ada")
    await ada.socket.send(frame)
    error = await ada.get("error")
    assert error["code"] == code
    assert cause in error["message"]
    assert (await ada.ask("practice", game="easthaven"))["type"] == "run"


async def test_a_request_that_json_readers_disagree_about_is_refused_with_its_id(world):
    ada = await world.player("ada")
    for number, value in enumerate([r'"\ud83d"', r'"\ude00 a"', '"a\tb"', "[" * 300 + "]" * 300]):
        await ada.socket.send(f'{{"type":"join_room","code":{value},"id":{number}}}')
        await ada.get("error", code="malformed_message", id=number)
    for frame in (r'{"type":"resign","id":"\ud83d","run":"\ud83d"}', "[" * 4000):
        await ada.socket.send(frame)
        assert "id" not in await ada.get("error", code="malformed_message")


async def test_a_message_may_come_in_fragments(world):
    wire = await world.wire()
    hello = json.dumps({"type": "hello", "protocol": 1, "name": "ada"})
    await wire.socket.send([hello[:9], hello[9:]])
    assert (await wire.get("welcome"))["player"]["name"] == "ada"


async def test_the_rest_of_a_frame_is_never_taken_for_a_frame_of_its_own(world):
    ada = await world.player("ada")
    inner = b'\x81\x8f\0\0\0\0{"type":"ping"}'
    connection = world.node.sessions[ada.id].socket
    for read in (bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]), inner, inner):
        connection.data_received(read)
    await ada.get("error", code="malformed_message")
    assert len(await ada.all("ok")) == 1


async def test_a_second_connection_takes_control_and_the_first_is_told_why(world):
    first = await world.player("ada")
    await first.ask("practice", game="eight-off", deal=1)
    await first.play(["TC-c"])
    second = await world.back(first)
    assert (await first.get("error"))["code"] == "replaced"
    with pytest.raises(ConnectionClosed):
        await first.get("anything")
    assert (await second.get("run"))["seq"] == 1
    await second.play(["7D-c"])


async def test_http(world):
    assert (await http_get(world.url, "/healthz"))[::2] == (200, b"ok\n")
    assert (await http_get(world.url, "/healthz", "HEAD"))[::2] == (200, b"")
    assert (await http_get(world.url, "/healthz", "DELETE"))[0] == 405
    assert (await http_get(world.url, "/ws"))[0] == 426
    assert (await world.get("/api/nothing"))[0] == 404
