"""The reason for a hold or a strike accuses its player, so it is taken out of whatever anyone else is sent."""

from functools import cache
from typing import Any, TypeVar, cast, get_args

from pydantic import BaseModel

from kabal_protocol.parts import Finish
from kabal_protocol.tournaments.parts import Ruling
from kabal_protocol.tournaments.scoresheet import STRIKES

T = TypeVar("T")


def without_others_reasons(value: T, reader: str) -> T:
    """However deep they lie in a message. It is the same object if it holds none."""
    if isinstance(value, list):
        shown = [without_others_reasons(item, reader) for item in value]
        return value if all(new is old for new, old in zip(shown, value, strict=True)) else cast(T, shown)
    if not isinstance(value, BaseModel):
        return value
    model: BaseModel = value
    changes = _withheld(model, reader)
    for name in _fields_to_search(type(model)):
        if (field := without_others_reasons(getattr(model, name), reader)) is not getattr(model, name):
            changes[name] = field
    return cast(T, model.model_copy(update=changes) if changes else model)


def _withheld(model: BaseModel, reader: str) -> dict[str, Any]:
    match model:
        case Finish(reason=str()) if model.player != reader:
            return {"reason": None, "reason_phrase": None}
        case Ruling(key="ruling.with_reason", player=who) if model.action in STRIKES and not (who and who.id == reader):
            bare = model.params["ruling"]
            return {"reason": None, "text": bare["message"], "key": bare["key"], "params": bare["params"]}
    return {}


@cache
def _fields_to_search(model: type[BaseModel]) -> list[str]:
    """So that a long table or board is not gone through."""
    return [name for name, field in model.model_fields.items() if _may_hold_reason(field.annotation)]


def _may_hold_reason(annotation: Any) -> bool:
    if arguments := get_args(annotation):
        return any(map(_may_hold_reason, arguments))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return issubclass(annotation, Finish | Ruling) or bool(_fields_to_search(annotation))
    return False
