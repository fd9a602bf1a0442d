"""Both modes in Norwegian. The language is settled when the command starts, so it runs in a process of its own."""

import asyncio

import pytest

from tests.support.pseudo_terminal import terminal

pytestmark = pytest.mark.settings(no_rate_limits=True)
NORWEGIAN = {"KABAL_LANGUAGE": "nb"}


def test_the_locale_chooses_the_language_and_the_help_says_who_translated(shell):
    shown = shell.run("--help", LANGUAGE="", LC_ALL="nb_NO.UTF-8").stdout
    assert "Spill alene på en tjener" in shown
    assert "modell" in shown


def test_a_game_offline_with_a_refusal(shell):
    shown = shell.run("play", "åtterkabal", "--deal", 1, input="deal hint", **NORWEGIAN).stdout
    assert shown.startswith("Åtterkabal, utdeling 1. Skriv help for å se trekkene.\n\nGrunnmur:")
    assert "kortstokk" in next(line for line in shown.splitlines() if line.endswith("[illegal_move]"))
    assert shown.endswith("Spillet er lagret. Du fortsetter med samme kommando.\n")


@pytest.mark.parametrize("arguments", ["rules eight-off", "verify bad.txt", "review missing.json", "solve easthaven 1"])
def test_json_and_exit_statuses_do_not_change(shell, arguments):
    (shell.folder / "bad.txt").write_text("game: eight-off\ndeal: 1\ndeal")
    english, norwegian = (shell.run(*arguments.split(), "--json", KABAL_LANGUAGE=it) for it in ("en", "nb"))
    assert english.stdout
    assert (norwegian.stdout, norwegian.returncode) == (english.stdout, english.returncode)


async def test_a_race_in_line_mode(world, shell):
    bob = await world.player("bob")
    await bob.ask("queue", game="eight-off")
    with terminal(shell, world.url, "race", "eight-off", "--plain", **NORWEGIAN) as ada:
        await ada.see("Kappløpet starter om")
        await world.deal(bob)
        await ada.see("0 trekk, 0 hjemme", "resign")
        await ada.see("Skriv ja for å gi opp", "ja")
        await ada.see("ada ga opp med 0 kort hjemme")
        await world.win(bob)
        await ada.see(r"bob +vant +52 +1:40,000")
    history = await asyncio.to_thread(shell.run, "history", "--server", world.url, **NORWEGIAN)
    assert ".03.2030" in history.stdout


async def test_the_full_screen_client_fits_80_by_24(world, shell):
    with terminal(shell, world.url, **NORWEGIAN) as ada:
        await ada.see("Dagens kabaler for 14.03.2030")
        ada.type("p")
        await ada.see("En vanskelig utdeling")
        ada.type("h")
        await ada.see("Vanskelig utdeling")
        await ada.see(r"\? taster  / hint")
        ada.type("z")
        await ada.see("angre")
        ada.type("?")
        await ada.see("eller dra det dit du vil.")
