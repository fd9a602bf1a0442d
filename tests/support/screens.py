"""Looks at a screen at each size and in each theme, in the visitor's language."""

import asyncio
import os
import re
from functools import cache

from babel.messages.pofile import read_po
from playwright.async_api import expect

from kabal_language import FOLDER

from .page_audit import serious_findings

PICTURES = os.environ.get("KABAL_SCREENSHOTS")
PHONE_SIZES, DESKTOP_SIZES = [(360, 740), (740, 360), (320, 568), (568, 320)], [(1440, 900)]
# In pixels, as high as the capitals of 14 px type.
LEAST_RANK = 10
FRAME_SECONDS = 15
SETTLE = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
TRANSLATIONS = """(label) => import("/js/ui/language.js").then(({catalogue}) => Object.entries(catalogue.words)
  .filter(([english]) => english.split("\\u0004").at(-1) === label).flatMap(([, words]) => words))"""
FAULTS = """() => {
  const faults = [...document.querySelectorAll("html, main, dialog")]
    .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => `${it.localName} scrolls sideways`);
  const pen = document.createElement("canvas").getContext("2d");
  for (const list of document.querySelectorAll("select")) {
    const style = getComputedStyle(list), chosen = list.selectedOptions[0]?.text ?? "";
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    const taken = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight) + 20 * (style.appearance !== "none");
    if (list.checkVisibility() && pen.measureText(chosen).width > list.clientWidth - taken + 1)
      faults.push(`"${chosen}" is cut short`);
  }
  const top = [...document.querySelectorAll("dialog")].at(-1);
  for (const it of (top ?? document).querySelectorAll(top ? ":scope > .end > *" : ".overlay > .end > *, .tools > *")) {
    const {x, y, width, height} = it.getBoundingClientRect();
    if (width && ![y + 3, y + height - 3].every((down) => it.contains(document.elementFromPoint(x + width / 2, down))))
      faults.push(`"${it.textContent}" is out of sight`);
  }
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest(".unseen, svg, option, code")) continue;
    for (const {0: word, index} of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const parts = [...range.getClientRects()].filter((it) => it.width);
      if (new Set(parts.map((it) => Math.round(it.top))).size > 1) faults.push(`"${word}" is broken`);
      const button = parent.closest("button, .button")?.getBoundingClientRect();
      const spills = button && parts.some((it) => it.left < button.left - 1 || it.right > button.right + 1);
      if (spills && getComputedStyle(parent).textOverflow !== "ellipsis") faults.push(`"${word}" spills`);
    }
  }
  return faults;
}"""
TEXTS = """() => [...document.querySelectorAll("body *:not(noscript)")]
  .flatMap((it) => [...it.childNodes].flatMap((node) => node.data?.trim() ?? []))"""
HIDDEN_BELOW = """() => Math.max(...[...document.querySelectorAll("main, dialog, .overlay")]
  .map((it) => it.scrollHeight - it.clientHeight))"""


@cache
def english_that_has_a_translation(language):
    if language == "en":
        return set()
    with (FOLDER / f"{language}.po").open("rb") as file:
        pairs = [(it.id, it.string) for it in read_po(file) if not it.pluralizable and len(it.id) > 1]
    return {english for english, _ in pairs} - {translated for _, translated in pairs}


class Viewer:
    """KABAL_SCREENSHOTS names a folder for the pictures. What is wrong with any screen gathers in `faults`."""

    def __init__(self, visitor, language, sizes, faults):
        self.visitor, self.page, self.language, self.sizes, self.faults = visitor, visitor.page, language, sizes, faults

    async def named(self, label):
        choices = [label, *await self.page.evaluate(TRANSLATIONS, label)]
        return re.compile(f"^({'|'.join(re.escape(it).replace('/', '[/]') for it in choices)})$")

    async def press(self, label):
        await self.visitor.lift()
        await self.page.get_by_role("button", name=await self.named(label)).last.click()

    async def ask(self, **request):
        return await self.page.evaluate(
            "(it) => import('/js/net/client.js').then(({client}) => client.ask(it))", request
        )

    async def look_at_dialog(self, name, opener):
        depth = await self.page.locator("dialog").count()
        await self.press(opener)
        await self.look(name, f"dialog >> nth={depth}")
        await self.page.keyboard.press("Escape")
        await expect(self.page.locator("dialog")).to_have_count(depth)

    async def look(self, name, drawn):
        await self.page.locator(drawn).first.wait_for()
        await self.visitor.lift()
        # Axe is slow, so the languages share the themes between them, unless pictures of both are wanted.
        own_scheme = "dark" if self.language == "nb" else "light"
        for scheme in ("dark", "light") if PICTURES else (own_scheme,):
            await self.page.emulate_media(color_scheme=scheme)
            for width, height in reversed(self.sizes):
                await self._resize(width, height)
                self.faults.update(f"{name} at {width}: {it}" for it in await self.page.evaluate(FAULTS))
                await self._photograph(f"{name}.{width}.{self.language}.{scheme}")
            if scheme == own_scheme:
                self.faults.update(f"{name}: {it}" for it in await serious_findings(self.page))
        left = english_that_has_a_translation(self.language).intersection(await self.page.evaluate(TEXTS))
        self.faults.update(f"{name}: {it!r} is English" for it in left)
        if more := PICTURES and await self.page.evaluate(HIDDEN_BELOW):
            await self._resize(width, height + more)
            await self._photograph(f"{name}.{width}.{self.language}.whole")
            await self._resize(width, height)

    async def _resize(self, width, height):
        await self.page.set_viewport_size({"width": width, "height": height})
        await asyncio.wait_for(self.page.evaluate(SETTLE), FRAME_SECONDS)

    async def _photograph(self, name):
        if PICTURES:
            await self.page.screenshot(path=f"{PICTURES}/{name}.png", caret="initial", scale="css")
