"""What a player has in their account, and signing out of it."""

from typing import Literal

from .envelope import BaseMessage, BaseRequest
from .parts import Model


class GetAccount(BaseRequest):
    """Ask what signing out, or deleting the account, would leave behind. Answered by `account`."""

    type: Literal["account"] = "account"


class SignOut(BaseRequest):
    """Revoke the token in use. Link and recovery codes go on working. Answered by `ok`; the socket then closes."""

    type: Literal["sign_out"] = "sign_out"


class Involvement(Model):
    """Your part in a club, or in a tournament that has not finished."""

    name: str
    organiser: bool
    other_organisers: int
    others: int
    """How many other members or entrants it has."""


class AccountSummary(BaseMessage):
    """What your account holds, and the ways back into it."""

    type: Literal["account"] = "account"
    played: int
    """How many contests you have played. Practice is left out."""
    playing: bool
    """Whether you are in one now."""
    clubs: list[Involvement]
    tournaments: list[Involvement]
    other_devices: int
    has_recovery_code: bool
    listed: bool
    """Whether you have chosen to be named in the lobby whenever you are online."""
