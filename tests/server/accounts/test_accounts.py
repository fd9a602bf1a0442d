import pytest

from kabal_engine import Refusal
from kabal_server.accounts.names import clean_name, name_keys

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
NEWLY_ALLOWED = ["မျှော်", "Ida 🩷", "🩷", f"Ida {SCOTLAND}", "🇳🇴" * 24]


def clash(one, other):
    return any(a == b for a, b in zip(name_keys(clean_name(one)), name_keys(clean_name(other)), strict=True))


@pytest.mark.parametrize(
    "name", ["Åse", "李明", "Ада", "محمد", "می‌خواهم", "हिन्दी", "Nguyễn", "<b>x</b>", "O'Neil", "🃏", *NEWLY_ALLOWED]
)
def test_names_may_be_in_any_script(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "x" * 25,
        "a\nb",
        "\x1b[2J",
        "a\u202eb",
        "a\u200fb",
        "a\u2066",
        "a\u200bb",
        "\u3164",
        "\u200d",
        "...",
        "ก" + "\u0e49" * 5,
        "a\u0300\u0301\u0302\u0303\u0304\u0306",
        "ada" + SCOTLAND[1:],
        "🏴\U000e0078\U000e0078\U000e0078\U000e007f",
        "ada\U000e0fff",
        "a" + "\u0301" * 9,
    ],
)
def test_names_that_could_mislead_or_do_harm_are_refused(name):
    with pytest.raises(Refusal, match="A name"):
        clean_name(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Åse", "A\u030ase"),
        ("åse", "ÅSE"),
        ("Straße", "STRASSE"),
        ("ada", "аdа"),
        ("ada", "ａｄａ"),
        ("ada", "a\u200dda"),
        ("Ian", "lan"),
        ("paul", "PauI"),
        ("bob", "B0B"),
        ("BOB", "ВОВ"),
        ("Carl", "Ϲarl"),
        ("carl", "ϲarl"),
        ("Σam", "Ϲam"),
        ("fam", "ſam"),
        ("sam", "ſam"),
        ("Ian", "Ｉan"),
        ("lan", "Ｉan"),
        ("tom", "torn"),
    ],
)
def test_names_that_look_alike_are_one_name(one, other):
    assert clash(one, other)


@pytest.mark.parametrize(("one", "other"), [("Åse", "Ase"), ("李明", "李朋"), ("eli", "ell"), ("p1", "p2")])
def test_other_names_are_not(one, other):
    assert not clash(one, other)


async def test_a_link_code_works_once_and_not_for_long(world):
    ada = await world.player("ada")
    stale = (await ada.ask("code", purpose="link"))["code"]
    await world.wait(600)
    assert await (await world.wire()).refused("hello", protocol=1, code=stale) == "bad_code"

    code = (await ada.ask("code", purpose="link"))["code"]
    phone = await (await world.wire()).hello(code=code.lower(), key="k")
    assert (phone.id, phone.token != ada.token) == (ada.id, True)
    assert (await (await world.wire()).hello(code=code, key="k")).token == phone.token
    assert await (await world.wire()).refused("hello", protocol=1, code=code) == "bad_code"
    assert len((await (await world.back(ada)).ask("devices"))["devices"]) == 2


@pytest.mark.sqlite_only
async def test_recovery_signs_every_other_device_out(world):
    ada = await world.client("ada")
    code = await ada.account.recovery_code()
    await world.wait(1000 * 86400)
    assert (await world.client(code=code)).player == ada.player
    with pytest.raises(Refusal, match="does not know that token"):
        await world.client(token=ada.token)
    await world.stop()
    stored = b"".join(path.read_bytes() for path in world.settings["data"].iterdir())
    assert code.encode() not in stored
    assert code.replace("-", "").encode() not in stored


async def test_a_revoked_device_cannot_return_even_with_a_code_that_it_made(world):
    ada = await world.client("ada")
    thief = await world.client(code=await ada.account.link_code())
    spare = await thief.account.recovery_code()
    ada = await world.client(token=ada.token)
    (other,) = [device for device in await ada.account.devices() if not device.current]
    assert [device.current for device in await ada.account.revoke(other.device)] == [True]
    for proof in ({"token": thief.token}, {"code": spare}):
        with pytest.raises(Refusal):
            await world.client(**proof)


async def test_renaming_frees_the_old_name(world):
    ada, _ = await world.players("ada", "bob")
    assert await ada.refused("rename", name="B0B") == await ada.refused("rename", name="anonymous") == "name_taken"
    assert (await ada.ask("rename", name="Ada"))["player"]["name"] == "Ada"
    await ada.ask("rename", name="李明")
    await world.player("ada")


@pytest.mark.settings(no_rate_limits=True)
async def test_an_export_has_every_run_with_its_moves(world):
    ada = await world.client("ada")
    for _ in range(25):
        run = await ada.practice("eight-off", 1)
        await ada.play(run, "TC-c")
        await ada.resign(run)
    export = await ada.account.export()
    assert [run.timed_moves for run in export.runs] == [[("TC-c", 0)]] * 25
    assert export.profile.player.name == "ada"


async def test_a_deleted_players_runs_stay_without_their_name(world):
    ada, bob = await world.players("adalovelace", "bob")
    await world.duel(ada, bob)
    await world.win(ada)
    await bob.resign()
    rating = (await world.board("rating", around="bob"))["entries"][1]["rating"]
    for player, seconds in ((ada, 100), (bob, 200)):
        await player.ask("daily", game="eight-off")
        await world.win(player, after=seconds)
    await ada.ask("practice", game="easthaven")

    assert await ada.refused("delete_account", confirm="bob") == "not_confirmed"
    assert (await ada.ask("delete_account", confirm="adalovelace"))["type"] == "ok"
    assert await (await world.wire()).refused("hello", protocol=1, token=ada.token) == "bad_token"
    assert await world.names_on("daily") == ["Anonymous", "bob"]
    assert await world.names_on("fastest") == []
    assert [(it["name"], it["rating"]) for it in (await world.board("rating"))["entries"]] == [("bob", rating)]
    assert await bob.refused("profile", player=ada.id) == "unknown_player"
    assert await world.query("SELECT * FROM runs WHERE outcome IS NULL") == []


async def test_a_recovery_code_gives_the_same_device_the_same_token_days_later(world):
    ada = await world.player("ada")
    assert (await ada.ask("devices"))["has_recovery_code"] is False
    code = (await ada.ask("code", purpose="recovery"))["code"]
    assert (await ada.ask("devices"))["has_recovery_code"] is True
    phone = await (await world.wire()).hello(code=code, key="phone")
    await world.wait(29 * 86400)
    again = await (await world.wire()).hello(code=code, key="phone")
    assert (again.token, (await again.ask("devices"))["has_recovery_code"]) == (phone.token, False)
    assert await (await world.wire()).refused("hello", protocol=1, code=code, key="other") == "bad_code"
    await world.wait(86400)
    assert await (await world.wire()).refused("hello", protocol=1, code=code, key="phone") == "bad_code"


async def test_a_deleted_players_name_leaves_other_players_stored_answers(world):
    ada, bob = await world.players("Adelheid", "bob")
    code = (await ada.ask("create_room", game="eight-off", seats=3))["code"]
    await bob.ask("join_room", code=code)
    await ada.ask("delete_account", confirm="Adelheid")
    assert "Adelheid" not in str(await world.query("SELECT answer FROM answers"))
    assert (await world.get(f"/api/profile?player={ada.id}"))[1]["message"] == "That player has deleted their account."
