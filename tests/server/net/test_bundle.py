"""The committed bundle is the one that the sources give, and a stale one is never served."""

from kabal_server.net.site_files import prepare
from kabal_web import STATIC
from scripts import bundle
from tests.support.optional import require

SOURCES = {f"/{it.relative_to(STATIC).as_posix()}": it.read_bytes() for it in STATIC.rglob("*.*")}


def test_it_was_made_from_these_sources():
    assert bundle.is_fresh(), "run scripts/generate.py"


def test_it_is_what_esbuild_makes_of_them():
    require(bundle.ESBUILD, "esbuild")
    made = bundle.vendored() | bundle.bundled()
    assert [path.name for path, content in made.items() if path.read_bytes() != content] == []


def test_a_changed_module_is_served_as_it_is_with_a_warning(caplog):
    changed = SOURCES | {"/js/ui/dom.js": SOURCES["/js/ui/dom.js"] + b"// changed\n"}
    served = prepare(changed, {})
    assert [url for url in changed if url.startswith("/js/") and served[url] != changed[url]] == []
    assert "Run scripts/generate.py" in caplog.text


def test_the_line_ends_of_windows_change_no_script():
    served = prepare({url: it.replace(b"\n", b"\r\n") for url, it in SOURCES.items()}, {})
    assert served["/js/main.js"] == (bundle.BUNDLE / "main.js").read_bytes()
    assert b"\r" not in served["/index.html"].partition(b"<script>")[2].partition(b"</script>")[0]
