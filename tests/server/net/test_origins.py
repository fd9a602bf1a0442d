import pytest
from pydantic import ValidationError
from websockets.exceptions import InvalidStatus

from kabal_server.core.settings import ServerSettings
from kabal_server.net.origins import Origins

pytestmark = pytest.mark.sqlite_only


def test_a_named_origin_is_spelled_as_a_browser_would_send_it():
    written = "https://club.example/, HTTPS://Club.Example:443/play http://[::1]:8000 https://blå.example app://kabal"
    assert ServerSettings(origins=written).origins == [
        *["https://club.example"] * 2,
        "http://[::1]:8000",
        "https://xn--bl-zia.example",
        "app://kabal",
    ]
    with pytest.raises(ValidationError, match=r"'club\.example' is not a site's address"):
        ServerSettings(origins="club.example")


@pytest.mark.parametrize(
    ("origin", "headers", "directly", "by_proxy"),
    [
        ("https://a.example", {"host": "A.example:443"}, True, True),
        ("https://a.example:8443", {"host": "a.example"}, False, True),
        ("https://a.example:8443", {"host": "a.example:9000"}, False, False),
        ("https://a.example:8443", {"host": "a.example", "x-forwarded-host": "a.example"}, False, False),
        ("https://a.example:8443", {"host": "a.example", "x-forwarded-port": "443"}, False, False),
        ("https://a.example:8443", {"host": "node:8765", "x-forwarded-host": "a.example:8443"}, False, True),
        ("https://b.example", {"host": "a.example"}, False, False),
        ("null", {"host": ""}, False, False),
    ],
)
def test_whether_a_page_is_our_own(origin, headers, directly, by_proxy):
    origins, headers = Origins([], lambda: 0), {"origin": origin, **headers}
    assert [origins.is_own(headers, proxied=proxied) for proxied in (False, True)] == [directly, by_proxy]


async def test_a_refused_page_is_logged_with_the_remedy_but_cannot_fill_the_log(world, caplog):
    for pause in (0, 1, 10):
        await world.wait(pause)
        with pytest.raises(InvalidStatus, match="403"):
            await world.wire(origin=f"https://site{pause}.example")
    lines = [line for line in caplog.messages if "KABAL_ORIGINS" in line]
    assert [line.split("'")[1] for line in lines] == ["https://site0.example", "https://site10.example"]
