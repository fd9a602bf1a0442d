"""Finding the time zone that someone means."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from kabal_engine import Refusal
from kabal_engine.refusal import quoted

_AMBIGUOUS: Final = {
    # The database has an EST, an MST and a GMT, but they keep no summer time, unlike most people who say them.
    "est edt et eastern": "America/New_York America/Panama Australia/Sydney",
    "cst cdt ct central": "America/Chicago America/Mexico_City Asia/Shanghai",
    "mst mdt mt mountain": "America/Denver America/Phoenix",
    "pst pdt pt pacific": "America/Los_Angeles Asia/Manila",
    "ast adt atlantic": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    "gmt": "Europe/London Europe/Dublin UTC",
    "bst": "Europe/London Asia/Dhaka",
    "west": "Europe/Lisbon Atlantic/Canary Australia/Perth",
    "cest": "Europe/Berlin Europe/Oslo Europe/Paris",
    "eest": "Europe/Athens Europe/Helsinki Africa/Cairo",
    "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
    "aest aedt": "Australia/Sydney Australia/Brisbane",
    # Places with a well-known namesake under other clocks.
    "sanjuan": "America/Puerto_Rico America/Argentina/San_Juan",
    "sanluis": "America/Mexico_City America/Argentina/San_Luis",
    "cordoba": "Europe/Madrid America/Argentina/Cordoba",
    "larioja": "Europe/Madrid America/Argentina/La_Rioja",
    "merida": "America/Merida America/Caracas Europe/Madrid",
    "lapaz": "America/La_Paz America/Mazatlan",
    "petersburg stpetersburg": "Europe/Moscow America/New_York America/Indiana/Petersburg",
    "victoria": "America/Vancouver Australia/Melbourne Indian/Mahe",
    "samoa": "Pacific/Apia Pacific/Pago_Pago",
    "north": "Australia/Darwin",
    "south": "Australia/Adelaide",
    "east": "America/New_York America/Sao_Paulo",
    "center": "America/Chicago America/North_Dakota/Center",
}
"""What may be meant by each of these."""


class _Zones(NamedTuple):
    certain: dict[str, str]
    ambiguous: dict[str, list[str]]


def find_zone(typed: str) -> str:
    """Its name as the database spells it. A city alone will do. Raises Refusal."""
    zones, key = _zones(), _key(typed)
    if key in zones.certain:
        return zones.certain[key]
    if key in zones.ambiguous:
        raise Refusal.of("bad_club.zone_ambiguous", zone=quoted(typed), zones=", ".join(zones.ambiguous[key]))
    if near := get_close_matches(key[:40], zones.certain, cutoff=0.8):
        names = dict.fromkeys(zones.certain[it] for it in near)
        raise Refusal.of("bad_club.zone_near", zone=quoted(typed), zones=", ".join(names))
    raise Refusal.of("bad_club.zone", zone=quoted(typed))


def _key(name: str) -> str:
    """Without case, accents, spaces or punctuation, other than a slash or the sign of an offset."""
    return "".join(re.findall(r"[^\W_]|/|[+-](?=\d)", unicodedata.normalize("NFKD", name).casefold()))


@cache
def _zones() -> _Zones:
    """From the `tzdata` package and not the system, so that every node knows every name that one has accepted."""
    names = sorted(files("tzdata").joinpath("zones").read_text("utf-8").split())
    ambiguous = {key: meant.split() for keys, meant in _AMBIGUOUS.items() for key in keys.split()}
    cities = {_key(name.rpartition("/")[2]): name for name in names if not name.startswith("Etc/")}
    known = cities | {_key(name): name for name in names}
    return _Zones({key: name for key, name in known.items() if key not in ambiguous}, ambiguous)
