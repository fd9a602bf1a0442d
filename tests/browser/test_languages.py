"""The browser client in Norwegian, and in a third language that is only a file."""

import json
import re

import pytest
from playwright.async_api import expect

from kabal_server.net.site import Site
from tests.support.browser import PHONE
from tests.support.busy_site import SETTINGS, fill_site, open_page, sign_in
from tests.support.languages import disguised, write_pseudo_russian
from tests.support.page_audit import audit

pytestmark = pytest.mark.chromium_only("Firefox cannot be given a language for one visitor")
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 640}}
DIALOGS = {
    "practice/easthaven/5": ["Race a bot", "Play a friend"],
    "account": ["Change the keys", "Link a device", "Delete account"],
    "tournaments": ["New tournament"],
    "moderation/invitations": ["New invitation"],
}
ALL_WORDS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [document.title];
  while (walker.nextNode())
    if (!walker.currentNode.parentElement.closest("code, kbd, noscript, [lang]:not(html), .join-card"))
      texts.push(walker.currentNode.data);
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"])
    for (const element of document.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
  return texts;
}"""
# The product's name, and the day that the server puts in the name of a weekly tournament.
NOT_ENGLISH = re.compile(r"kabal|, \d+ (Mar|Apr)")


async def english_in(visitor):
    return {it for it in await visitor.page.evaluate(ALL_WORDS) if re.search("[A-Za-z][a-z]+", NOT_ENGLISH.sub("", it))}


@pytest.mark.settings(**SETTINGS)
async def test_a_third_language_is_one_file_and_leaves_no_english_on_any_page(world, visit, tmp_path, monkeypatch):
    monkeypatch.setattr("kabal_server.app.Site", lambda: Site(languages=write_pseudo_russian(tmp_path)))
    await world.restart()
    mia, pages = await fill_site(world, ["Аня", "Борис", "Вера", "Глеб", "Мия", "Клуб", "Вечер", "Весна"])
    visitor = await visit(world, "nowhere", locale="ru-RU")
    await sign_in(visitor, mia)
    left = {}
    for address, drawn in pages.items():
        await open_page(visitor, address, drawn)
        left |= dict.fromkeys(await english_in(visitor) - left.keys(), address)
        for label in DIALOGS.get(address, ()):
            await visitor.press(disguised(label))
            await visitor.page.locator("dialog[open]").wait_for()
            left |= dict.fromkeys(await english_in(visitor) - left.keys(), label)
            await visitor.page.keyboard.press("Escape")
    assert not left, "\n".join(f"{address}: {text}" for text, address in left.items())
    await expect(visitor.page.locator("html")).to_have_attribute("lang", "ru")
    counts = "import('/js/ui/wording.js').then((it) => [1, 3, 5, 21].map(it.playerCount))"
    players = disguised("players")
    assert await visitor.page.evaluate(counts) == [f"1 {players}①", f"3 {players}②", f"5 {players}③", f"21 {players}①"]
    visitor.forgive_network_errors()


@pytest.mark.settings(**SETTINGS)
async def test_every_page_fits_the_smallest_phone_in_norwegian(world, visit):
    mia, pages = await fill_site(world, ["Ada", "Bjørn", "Cecilie", "Dag", "Mia", "Klubben", "Fredag", "Våren"])
    visitor = await visit(world, "nowhere", SMALL_PHONE, locale="nb-NO")
    await sign_in(visitor, mia)
    fits = "[...document.querySelectorAll('html, main, header nav')].every((it) => it.scrollWidth <= it.clientWidth)"
    for address, drawn in pages.items():
        await open_page(visitor, address, drawn)
        assert await visitor.page.evaluate(fits), address
        if address in ("tournaments", "clubs", "boards/eight-off/bots"):
            await audit(visitor, f"nb-{address.partition('/')[0]}")
        if address == "appeals":
            await visitor.see("Forsøket ditt i Åtterkabal 14. mars 2030 er strøket, og teller ikke. Begrunnelse: Våren")
        if address.startswith("moderation/run"):
            await visitor.see("til en datamaskin. Det kan skje ved en tilfeldighet")
    visitor.forgive_network_errors()


@pytest.mark.parametrize(("locale", "language"), [("nb-NO", "nb"), ("no", "nb"), ("nn-NO", "nb"), ("sv-SE", "en")])
async def test_the_browser_chooses_and_only_a_translation_is_fetched(world, visit, locale, language):
    ada = await visit(world, "player/nobody", locale=locale)
    await ada.see("Ingen spiller heter" if language == "nb" else "There is no player called")
    await expect(ada.page.locator("html")).to_have_attribute("lang", language)
    fetched = await ada.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    assert any("/words/" in it for it in fetched) == (language == "nb")
    ada.forgive_network_errors()


async def test_the_switch_is_remembered_and_keeps_the_game(world, visit):
    ada = await visit(world, "practice/easthaven/5")
    await ada.see("#5")
    await ada.type_keys(" ")
    await ada.at_move(1)
    await ada.go("account")
    await ada.page.get_by_label("Language").select_option("nb")
    await ada.see("Oversettelsen er laget av en språkmodell")
    await ada.page.get_by_role("link", name="Spill", exact=True).click()
    await ada.see("1 Trekk")
    await ada.go("account")
    await ada.page.get_by_label("Språk").select_option("en")
    await ada.see("Your account")


async def test_without_its_catalogue_the_client_is_english(world, visit):
    ada = await visit(world, "account", locale="nb-NO")
    await ada.see("Kontoen din")
    await ada.page.route("**/words/**", lambda route: route.abort())
    await ada.page.reload()
    await expect(ada.page.get_by_role("link", name="Boards")).to_be_visible()
    await expect(ada.page.locator("html")).to_have_attribute("lang", "en")
    await ada.page.get_by_label("Language").select_option("nb")
    await ada.see("There is no connection to the server")
    ada.forgive_network_errors()


async def test_the_installed_app_speaks_norwegian_with_the_server_gone(world, visit):
    ada = await visit(world, "rules", locale="nb-NO")
    ada.url = world.url  # A worker needs a secure context, which the loopback address is.
    await ada.go("rules")
    await expect(ada.page.locator("h1")).to_be_visible()
    devtools = await ada.page.context.new_cdp_session(ada.page)
    manifest = await devtools.send("Page.getAppManifest")
    assert (manifest["errors"], "Åtterkabal" in json.loads(manifest["data"])["description"]) == ([], True)
    faults = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {it["errorId"] for it in faults} <= {"in-incognito"}
    await ada.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    await world.stop()
    await ada.go()
    await ada.page.reload()
    await ada.page.get_by_role("link", name="Øv uten nett").click()
    await ada.see("0 Trekk")
    await ada.page.get_by_role("link", name="Lær", exact=True).click()
    await ada.see("Åtterkabal")
    ada.forgive_network_errors()
