"""Whatever comes in: a clean refusal, never a crash."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from kabal_cli.analysis.verify import open_text
from kabal_engine import MalformedMove, Refusal, parse_move, read_move
from kabal_engine.card import NAMES
from kabal_engine.move import split_moves
from kabal_engine.record import decode_text
from kabal_protocol import encode, read_message, read_request
from kabal_protocol.codec import BadRequest, encode_moved
from kabal_protocol.messages import Moved
from kabal_protocol.replay import Signer
from kabal_protocol.schema import json_schema
from kabal_server.accounts.names import clean_name, name_keys
from tests.support import wins
from tests.support.replays import SIGNER, replay_of

DEFINITIONS = json_schema()["$defs"]
REQUESTS = [DEFINITIONS[it["$ref"].rpartition("/")[2]]["properties"] for it in DEFINITIONS["Request"]["oneOf"]]
TEXT = st.text(st.characters(), max_size=12) | st.sampled_from(
    ["easthaven", "deal", "7H-3", "2030-03-14", "0001-01-01", "9999-12-31", "\0", "\ud800", "link", "week", "1.a"]
)
SCALARS = st.none() | st.booleans() | st.integers() | st.integers(0, 70) | st.floats() | TEXT
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3), max_leaves=6
)
ALMOST_REQUESTS = st.sampled_from(REQUESTS).flatmap(
    lambda fields: st.fixed_dictionaries(
        {"type": st.just(fields["type"]["const"])}, optional={name: TEXT | VALUES for name in fields if name != "type"}
    )
)
MOVE_LIKE = st.text("A27T10JQKcdhsCDHSf-♥\ufe0f ,;#:\n\r٣", max_size=12) | TEXT


@settings(max_examples=500)
@given(st.binary(max_size=40) | (ALMOST_REQUESTS | VALUES).map(lambda value: json.dumps(value).encode()))
def test_frames(frame):
    try:
        request = read_request(frame)
    except BadRequest as bad:
        assert read_message(encode(bad.answer)).code in ("malformed_message", "unknown_type")
    else:
        assert read_request(encode(request)) == request
    with suppress(Refusal):
        read_message(frame)


@settings(max_examples=500)
@given(MOVE_LIKE)
def test_moves(text):
    with suppress(MalformedMove):
        assert str(parse_move(text)) == text
    for word in (text, *split_moves(text)):
        try:
            move = read_move(word)
        except MalformedMove as malformed:
            assert malformed.message.isprintable()
        else:
            assert parse_move(str(move)) == move


def refused_or_checked(text):
    try:
        game = open_text(text)
        game.check()
    except Refusal as refusal:
        assert refusal.message.isprintable()
    else:
        assert game.playback.played == len(game.record.moves)


@settings(max_examples=300)
@given(
    st.binary(max_size=30),
    st.sampled_from(
        [b"", b"{", b"[" * 100_000, b"game: easthaven\ndeal: ", b"game: eight-off\ndeal: 1\n", b"\xff\xfe"]
    ),
)
def test_files(tail, head):
    with suppress(Refusal):
        refused_or_checked(decode_text(head + tail))


FIELDS = json.loads(SIGNER.sign(replay_of(wins.numbered("eight-off"))))


@settings(max_examples=400)
@given(st.sampled_from(sorted(FIELDS)), VALUES | st.lists(st.tuples(MOVE_LIKE, SCALARS), max_size=2))
def test_replays_even_when_their_maker_signs_nonsense(name, value):
    class Anything:
        def model_dump(self, mode):
            return {key: old for key, old in {**FIELDS, name: value}.items() if key not in ("key", "signature")}

    refused_or_checked(json.dumps({**FIELDS, name: value}))
    refused_or_checked(Signer(bytes(32)).sign(Anything()))


@given(st.text(max_size=8))
def test_names(typed):
    with suppress(Refusal):
        name = clean_name(typed)
        assert clean_name(name) == name
        assert " " not in "".join(name_keys(name))


async def test_no_request_makes_the_server_fail(world):
    """The world fixture fails the test if the server logs an error."""
    frames = []

    @settings(max_examples=700)
    @given(ALMOST_REQUESTS)
    def collect(request):
        frames.append(request)

    collect()
    await world.restart(no_rate_limits=True)
    ada = await world.player("ada")
    for number, request in enumerate(frames):
        if request["type"] == "sign_out":  # It may end the session.
            await (await world.player(f"leaver {number}")).socket.send(json.dumps(request))
            continue
        await ada.socket.send(json.dumps(request))
        await ada.ask("ping", id="after")
        assert [it for it in ada.unread if it.get("code") == "internal_error"] == [], request
        ada.unread.clear()


@given(
    st.none() | st.integers(0, 9),
    TEXT.filter(lambda text: text.isprintable()),
    st.integers(1, 5000),
    st.binary(max_size=1),
)
def test_the_quick_way_to_write_moved_gives_what_the_model_does(request_id, run, seq, shown):
    cards = bytes(card % 52 for card in shown)
    model = Moved(id=request_id, run=run, seq=seq, shown=[NAMES[card] for card in cards])
    assert encode_moved(request_id, run, seq, cards) == encode(model)
