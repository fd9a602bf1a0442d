// Chooses the language and asks for its catalogue. The server writes this into the page, so that the catalogue
// travels beside the script and the styles, and a visitor who reads English fetches nothing.
{
  const root = document.documentElement;
  const pairs = `en=en ${root.dataset.languages}`.split(" ").map((pair) => pair.split("="));
  const offered = new Map(pairs.map(([wish, language]) => [wish, language]));
  const wishes = [...navigator.languages];
  try {
    wishes.unshift(String(JSON.parse(localStorage["kabal.language"])));
  } catch {}
  const varieties = wishes.flatMap((wish) => [wish, wish.split("-")[0]]);
  root.lang = varieties.map((wish) => offered.get(wish.toLowerCase())).find(Boolean) ?? "en";
  if (root.lang !== "en") {
    root.classList.add("untranslated");
    const catalogue = fetch(`/words/${root.lang}.json`).then((response) => (response.ok ? response.json() : null));
    Object.assign(window, { kabalCatalogue: catalogue.catch(() => null) });
  }
}
