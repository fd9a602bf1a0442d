"""What every request and every message has, and the kinds of field that requests share."""

from datetime import date
from operator import not_
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from kabal_engine import MAX_DEAL

from .parts import Model, RequestId, is_none

DealNumber: TypeAlias = Annotated[int, Field(ge=1, le=MAX_DEAL)]
# No NUL: PostgreSQL cannot store one, and no id, code or name holds one.
Text: TypeAlias = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00]*$")]
PageSize: TypeAlias = Annotated[int, Field(ge=1, le=1000, description="The server may give fewer.")]


def real_date(text: str) -> str:
    return date.fromisoformat(text).isoformat()


Date: TypeAlias = Annotated[str, StringConstraints(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"), AfterValidator(real_date)]


class BaseRequest(Model):
    model_config = ConfigDict(strict=True)

    id: RequestId | None = Field(None, exclude_if=is_none)
    # Repeats a request whose answer was lost, only to learn whether it was carried out. If not, it never will be.
    withdrawn: bool = Field(False, exclude_if=not_)


class AboutPlayer(BaseRequest):
    player: Text | None = None
    """An id or a name. Default: you."""


class ForPage(BaseRequest):
    after: Text | None = None
    """The `after` of the page before."""


class BaseMessage(Model):
    id: RequestId | None = Field(None, exclude_if=is_none)


class Page(BaseMessage):
    after: str | None
    """Ask with this for the next page. `null` on the last."""
