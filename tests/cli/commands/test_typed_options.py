from datetime import datetime

import pytest

from kabal_cli.storage.accounts import Account, Accounts
from kabal_cli.text.parsing import read_start, read_time_of_day
from kabal_client import server_url
from kabal_client.address import is_loopback
from kabal_engine import Refusal

NOW = datetime.fromisoformat("2030-03-10 06:00")


def ms(moment):
    return datetime.fromisoformat(moment).timestamp() * 1000


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("7pm", "19:00"),
        ("7:30 pm", "19:30"),
        ("7:30\u202fP.M.", "19:30"),
        ("9:30", "09:30"),
        ("20.30", "20:30"),
        ("20h30", "20:30"),
        ("2030", "20:30"),
        ("kl. 19", "19:00"),
        ("19:30:00", "19:30"),
    ],
)
def test_a_start_and_a_weeklys_time_are_read_alike(typed, time):
    assert read_time_of_day(typed) == time
    assert read_start(typed, NOW) == ms(f"2030-03-10 {time}")
    assert read_start(f"2030-03-14 {typed}", NOW) == ms(f"2030-03-14 {time}")


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2030-03-14T19:30:15.5+01:00", "2030-03-14 19:30:15.5+01:00"),
        ("2030-03-14 20.30 -0500", "2030-03-14 20:30-05:00"),
        ("2030-03-14, 7pm", "2030-03-14 19:00"),
    ],
)
def test_a_start_with_seconds_or_an_offset(typed, moment):
    assert read_start(typed, NOW) == ms(moment)


@pytest.mark.parametrize("typed", ["10", "2030-03-14 20.3", "2030-02-30 19:00", "2030-03-14 13pm", "7pm EST"])
def test_a_doubtful_start_is_refused(typed):
    with pytest.raises(Refusal, match="is not a time"):
        read_start(typed, NOW)


@pytest.mark.parametrize("typed", ["https://localhost:8443", "wss://LOCALHOST:8443/ws"])
def test_localhost_keeps_the_name_on_its_certificate_and_its_remembered_account(typed):
    url = server_url(typed)
    assert (url, is_loopback(url)) == ("https://localhost:8443", True)
    accounts = Accounts(servers={"https://127.0.0.1:8443": [Account(name="ada", token="t")]})
    assert accounts.find(url, None).name == "ada"
    assert accounts.find("https://localhost.example:8443", None) is None
