"""The .po files, held against the sources, and the terminal's use of them."""

import json
import re
from dataclasses import replace
from functools import cache

import pytest
from babel.messages import Catalog

from kabal_cli.text.contests import why_it_does_not_count
from kabal_cli.text.language import decimal, language, t, tn, translator_credits
from kabal_cli.text.server_words import phrase_text, refusal_text, sentence_text
from kabal_cli.text.tournament_rows import ruling_text
from kabal_client.audit import replay_fault
from kabal_engine import GAMES, BadFile, IllegalMove, Refusal, read_record
from kabal_engine.rulebook import rules_of
from kabal_engine.wording import Sentence
from kabal_language import translations
from kabal_language.po_file import read_catalogue
from kabal_protocol import encode, read_message
from kabal_protocol.messages import Error
from kabal_protocol.parts import Finish, Player
from kabal_protocol.tournaments.log import Entry
from kabal_server.contests.reasons import without_others_reasons
from kabal_server.moderation.wording import notice_text
from kabal_server.tournaments.ruling_text import ruling_of
from scripts.translation import sources
from scripts.translation.po_files import untranslated, updated, wrong_placeholders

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


def ruling(**fields):
    players = {id: Player(id=id, name=name) for id, name in zip("123", ["ada", "a.*b", "The server"], strict=True)}
    made = ruling_of(Entry(**fields), players)
    return made.model_validate_json(made.model_dump_json())


def finish(reason):
    run = {"contest": "c", "run": "r", "player": "2", "name": "a.*b", "ms": 1, "moves": 1, "foundation": 52}
    return Finish(**run, outcome="won", status="held", reason=reason)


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
def test_a_ruling_is_translated_and_peoples_words_are_left_alone():
    said = "He made round 2 void. Reason: {none}"
    assert ruling_text(ruling(action="notice", by="1", reason=said)) == f"ada sier: {said}"
    assert ruling_text(ruling(action="remove", player="2", reason="Late")) == "Tjeneren fjernet a.*b. Begrunnelse: Late"
    assert ruling_text(ruling(action="pause", by="3")).startswith("The server satte")


@pytest.mark.usefixtures("norwegian")
def test_a_hold_is_translated_and_any_other_stored_reason_shows_as_it_is():
    held = str(Sentence.of("held.too_fast"))
    assert phrase_text(finish(held).reason_phrase).startswith("Trekkene i dette")
    assert "Begrunnelse: Trekkene i dette" in ruling_text(ruling(action="hold", player="2", reason=held))
    older = finish("50 decisions in 2.5 s is faster than people play. The run is held.")
    assert why_it_does_not_count(older) == older.reason
    sign = Sentence.of("pace.impossible", decisions=50, seconds=2.5)
    assert sentence_text(sign) == "50 valg på 2,5 s er raskere enn mennesker spiller."
    assert sentence_text("Something new.") == "Something new."


def test_a_withheld_reason_is_in_no_parameter_either():
    held = str(Sentence.of("held.too_fast"))
    for own in (finish(held), ruling(action="hold", player="2", reason=held)):
        assert "held.too_fast" in without_others_reasons(own, "2").model_dump_json()
        assert "fast" not in without_others_reasons(own, "1").model_dump_json()
    struck = without_others_reasons(ruling(action="strike", by="1", player="2", reason="A solver"), "3")
    assert struck == ruling(action="strike", by="1", player="2")


@pytest.mark.usefixtures("norwegian")
def test_a_stored_notice_is_translated_with_the_sentence_inside_it():
    about = {"game": "Eight Off", "date": "2030-03-14", "reason": "Too fast"}
    void = json.loads(json.dumps(Sentence.of("table.void", name="Easthaven").nested))
    notice = notice_text("struck", {**about, "ruling": void})
    assert notice.startswith("Your Eight Off run of 2030-03-14 has been struck. The table of Easthaven does not")
    assert re.fullmatch(r".*Åtterkabal.*14\. mars 2030.* Tabellen .*Easthaven.*: Too fast", sentence_text(notice))
    assert "It stands." in sentence_text(notice_text("struck", {**about, "ruling": "It stands."}))


@pytest.mark.usefixtures("norwegian")
def test_an_audits_fault_and_a_new_games_rules_are_translated():
    fault = replay_fault("ada", "r1", Refusal.of("bad_commitment"))
    assert json.dumps(fault) == '"The replay of ada\'s run r1 fails: The seed does not match the commitment."'
    assert sentence_text(fault).endswith(refusal_text(Refusal.of("bad_commitment")))
    assert "replay" not in sentence_text(fault)
    rules = rules_of(replace(GAMES["eight-off"], dealt=52, cells=4))
    assert sentence_text(rules[1]) == "Det er 8 kolonner med 6 eller 7 kort, alle med bildesiden opp."


@pytest.mark.usefixtures("norwegian")
def test_words_plurals_and_numbers_follow_the_language():
    assert [tn("{count} player", "{count} players", count) for count in (1, 2)] == ["1 spiller", "2 spillere"]
    assert (t("Cancel"), decimal(1234.5, 1)) == ("Avbryt", "1\xa0234,5")
    assert "språkmodell" in translator_credits()
