"""The .po files, held against the sources, and the terminal's use of them."""

import json
from functools import cache

import pytest
from babel.messages import Catalog

from kabal_cli.text.language import decimal, language, t, tn, translator_credits
from kabal_cli.text.server_words import from_server, refusal_text
from kabal_engine import BadFile, IllegalMove, Refusal, read_record
from kabal_language import translations
from kabal_language.compiled import load
from kabal_language.po_file import read_catalogue
from kabal_protocol import encode, read_message
from kabal_protocol.fairplay.sentences import sentence
from kabal_protocol.messages import Error
from kabal_server.net.site_words import catalogue_for_browser
from scripts.translation import sources
from scripts.translation.po_files import untranslated, updated, wrong_placeholders
from tests.support.languages import disguised, write_pseudo_russian

template = cache(sources.template)


def outline(catalogue):
    return {(it.context, it.id, *sorted(it.auto_comments), *sorted(it.locations)) for it in catalogue if it.id}


@pytest.mark.parametrize("path", translations().values(), ids=translations())
def test_a_translation_is_up_to_date_and_keeps_the_values_in_braces(path):
    assert outline(read_catalogue(path, strict=True)) ^ outline(template()) == set(), (
        "Run python -m scripts.translation"
    )
    assert [it.string for it in wrong_placeholders(read_catalogue(path))] == []


def test_every_sentence_has_norwegian():
    assert [it.id for it in untranslated(updated(translations()["nb"], template()))] == []


def test_every_sentence_can_be_found():
    assert sources.not_literal() == []


@pytest.mark.parametrize("wrong", ["Hei", "Hei {navn}", "Hei {name} {", "{name} {more}"])
def test_a_wrong_value_in_braces_would_be_noticed(wrong):
    catalogue = Catalog("nb")
    catalogue.add("Hello {name}", wrong)
    assert [it.string for it in wrong_placeholders(catalogue)] == [wrong]


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ({}, "en"),
        ({"LANG": "nb_NO.UTF-8"}, "nb"),
        ({"LANG": "nn_NO"}, "nb"),
        ({"LANG": "en_GB", "LC_MESSAGES": "no"}, "nb"),
        ({"LANG": "nb_NO", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "sv:nb:en"}, "nb"),
        ({"LANG": "nb_NO", "LANGUAGE": "en:nb"}, "en"),
        ({"LANG": "nb_NO", "KABAL_LANGUAGE": "en"}, "en"),
        ({"LANG": "C", "KABAL_LANGUAGE": "nb-NO"}, "nb"),
        ({"LANG": "nb_NO", "KABAL_LANGUAGE": "../klingon"}, "nb"),
    ],
    ids=str,
)
def test_the_locale_chooses_the_terminals_language(monkeypatch, variables, chosen):
    for name in ("KABAL_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language() == chosen


@pytest.fixture
def norwegian(monkeypatch, tmp_path):
    monkeypatch.setenv("KABAL_LANGUAGE", "nb")
    monkeypatch.setenv("KABAL_HOME", str(tmp_path))


def received(refusal):
    return read_message(encode(Error.of(refusal))).refusal()


@pytest.mark.usefixtures("norwegian")
def test_a_refusal_is_translated_with_what_is_inside_it():
    inner = IllegalMove.of("illegal_move.foundation_needs", suit="hearts", card="7H")
    outer = received(BadFile.of("bad_file.line", line=3, refusal=inner.nested))
    assert refusal_text(outer) == "Linje 3: Grunnmuren for hjerter trenger hjerter sju."
    assert (outer.code, outer.message) == ("bad_file", "Line 3: The foundation of hearts needs 7H.")
    daily = Refusal.of("unknown_contest.daily", game="Eight Off", date="2030-03-14")
    assert "Åtterkabal for 14. mars 2030" in refusal_text(daily)
    with pytest.raises(BadFile) as caught:
        read_record("game: easthaven\n{line}")
    assert refusal_text(caught.value).startswith("Linje 2: '{line}' er ikke et trekk.")


@pytest.mark.usefixtures("norwegian")
@pytest.mark.parametrize("key", [None, "not_yet_invented", "room_locked"])
def test_a_later_servers_refusal_stays_english(key):
    assert refusal_text(Error(code="no", message="Not now.", key=key, params={"other": 1}).refusal()) == "Not now."


@pytest.mark.usefixtures("norwegian")
def test_the_servers_other_sentences_are_recognised_and_peoples_words_are_left_alone():
    said = "He made round 2 void. Reason: {none}"
    assert from_server(f"ada says: {said}", by="ada", reason=said) == f"ada sier: {said}"
    assert from_server("The server removed a.*b. Reason: Late", player="a.*b", reason="Late") == (
        "Tjeneren fjernet a.*b. Begrunnelse: Late"
    )
    held = f"{sentence('pace.impossible', {'decisions': 50, 'seconds': 2.5})} {sentence('held', {})}"
    assert from_server(held).startswith("50 valg på 2,5 s er raskere enn mennesker spiller. Forsøket er holdt")
    assert from_server("Something new.") == "Something new."


@pytest.mark.usefixtures("norwegian")
def test_words_plurals_and_numbers_follow_the_language():
    assert [tn("{count} player", "{count} players", count) for count in (1, 2)] == ["1 spiller", "2 spillere"]
    assert (t("Cancel"), decimal(1234.5, 1)) == ("Avbryt", "1\xa0234,5")
    assert "språkmodell" in translator_credits()


def test_a_translators_slip_costs_only_that_entry(monkeypatch, tmp_path):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path))
    source = tmp_path / "de.po"
    source.write_text('msgid "Hi {name}"\nmsgstr "Hallo {Name}"\n\noops\n\nmsgid "Yes"\nmsgstr "Ja"\n')
    assert [load(source).gettext(it) for it in ("Hi {name}", "Yes")] == ["Hi {name}", "Ja"]
    assert json.loads(catalogue_for_browser(source, frozenset()).first)["words"] == {"Yes": "Ja"}


def test_a_third_language_is_compiled_once_and_again_if_the_copy_is_damaged(monkeypatch, tmp_path):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    source = write_pseudo_russian(tmp_path) / "ru.po"
    assert load(source).ngettext("{count} player", "{count} players", 3) == disguised("{count} players②")
    (kept,) = (tmp_path / "home/cache").iterdir()
    whole = kept.read_bytes()
    kept.write_bytes(whole[: len(whole) // 2])
    assert load(source).gettext("Cancel") == disguised("Cancel")
    assert kept.read_bytes() == whole
