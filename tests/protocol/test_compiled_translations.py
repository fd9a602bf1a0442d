"""The .mo files that the terminal reads."""

import json
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages.mofile import read_mo

from kabal_language import translations
from kabal_language.po_file import read_catalogue
from kabal_server.net.site_words import catalogue_for_browser
from scripts.translation.po_files import compiled
from tests.support.languages import disguised, write_pseudo_russian


@pytest.mark.parametrize("path", translations().values(), ids=translations())
def test_each_is_up_to_date(path):
    def entries(content):
        return [(it.context, it.id, it.string) for it in read_mo(BytesIO(content)) if it.id]

    kept, wanted = path.with_suffix(".mo").read_bytes(), compiled(read_catalogue(path))
    assert entries(kept) == entries(wanted), "run python -m scripts.translation"


def test_a_translators_slip_costs_only_that_entry(tmp_path):
    source = tmp_path / "de.po"
    source.write_text('msgid "Hi {name}"\nmsgstr "Hallo {Name}"\n\noops\n\nmsgid "Yes"\nmsgstr "Ja"\n')
    terminal = GNUTranslations(BytesIO(compiled(read_catalogue(source))))
    assert [terminal.gettext(it) for it in ("Hi {name}", "Yes")] == ["Hi {name}", "Ja"]
    assert json.loads(catalogue_for_browser(source, frozenset()).first)["words"] == {"Yes": "Ja"}


def test_a_third_language_is_compiled_as_it_is_written(tmp_path):
    terminal = GNUTranslations(BytesIO((write_pseudo_russian(tmp_path) / "ru.mo").read_bytes()))
    assert terminal.ngettext("{count} player", "{count} players", 3) == disguised("{count} players②")
    assert terminal.gettext("Cancel") == disguised("Cancel")
