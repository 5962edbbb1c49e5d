"""Armor and gear from free text."""

import re
from functools import cache

from msgspec.structs import replace

from bot.rules.agent import Armor
from bot.rules.armory import armory
from bot.rules.names import MAX_NAME, fold
from bot.sheets.draft import Draft
from bot.sheets.values import MAX_LINE, is_blank, split_outside_brackets

_ARMOR = r"armou?r(?![\s-]*pierc)"
_RATING = r"(?<![\w/.×*-])(?<![x×] )\+?([0-9]{1,4})(?![\w%/]|[-.,][0-9]| ?%)"
_POINTS = r"(?:points?|pts?)\b\.?"
_ITEM_END = re.compile(r"[,;\n]|\.(?:\s|$)")
_TOTAL = re.compile(rf"{_RATING} ?({_POINTS}|from\b|{_ARMOR})?(?: ?(?:of|from)\b)?(?: ?(?:an?|the)\b)?", re.I)
_STATED = re.compile(
    rf"\b{_ARMOR}(?: rating| value)?(?: of)?[: ]{{0,2}}{_RATING}|{_RATING} ?(?:{_POINTS} (?:of )?)?{_ARMOR}"
    rf"|\(A[RV]:? ?{_RATING}",
    re.I,
)
_BARE = re.compile(
    rf"(?:\(|: | - | (?=\+)){_RATING}(?: ?{_POINTS})?(?:\)|$)|{_RATING} {_POINTS}(?! of damage)", re.I
)
_WEARABLE = re.compile(r"\b(?:vest|kevlar|helmet|armou?r)\b", re.I)
_NOT_WORN = re.compile(r"\b(?:not worn|if|when|unless|or|stored|trunk|locker)\b", re.I)
_EFFECT_ON_ARMOR = re.compile(r"\b(?:ignor|pierc|reduc|bypass|regenerat|heal|takes?\b|damage)", re.I)


@cache
def _catalogue() -> dict[str, Armor]:
    return {fold(name): piece for name, piece in armory().armor.items()}


def make_armor(draft: Draft, name: object, rating: int, *, worn: bool = True) -> Armor:
    title = draft.title(name, "a piece of armor") or "Armor"
    return replace(_catalogue().get(fold(title), Armor(title, 0)), name=title, rating=rating, worn=worn)


def read_equipment(draft: Draft, text: str, *, armor: bool, gear: bool) -> None:
    """`armor` and `gear` say what the heading promises."""
    items = [" ".join(item.split()) for item in split_outside_brackets(text, _ITEM_END)]
    items = [item for item in items if not is_blank(item)]
    total = armor and bool(items) and _read_total(draft, items[0], gear=gear)
    rest = items[1:] if total else [item for item in items if not _read_piece(draft, item, bare=not gear)]
    if gear:
        draft.gear += rest
    elif rest or (total and len(items[0]) > MAX_NAME):
        draft.keep(f"Armor: {' '.join(text.split())}", "Remarks on armor")


def _read_total(draft: Draft, item: str, *, gear: bool) -> bool:
    """`4 points of hide`: the whole rating, whatever follows it."""
    found = _TOTAL.match(item)
    if found is None or (gear and not found[2]):
        return False
    name = item[found.end() :].strip(" -:")
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1]
    if rating := int(found[1]):
        draft.armor.append(make_armor(draft, (name[:1].upper() + name[1:])[:MAX_NAME], rating))
    return True


def _read_piece(draft: Draft, item: str, *, bare: bool) -> bool:
    found = _STATED.search(item) or (_BARE.search(item) if bare or _WEARABLE.search(item) else None)
    if found is None:
        listed = _catalogue().get(fold(item[:MAX_LINE]))
        if listed:
            draft.armor.append(listed)
            draft.assumed.append(f"{listed.name} has no rating given: worn, with Armor {listed.rating}.")
        return listed is not None
    if _EFFECT_ON_ARMOR.search(item[: found.start()]):
        return False
    name = item[: found.start()].strip(" ([:-") or item[found.end() :].strip(" ()[]:-")
    if name.lower().endswith("body"):  # "body armor 5": the word belongs to the name too
        name += " armor"
    remark = item[found.end() :].lower()
    worn = not (_NOT_WORN.search(remark) or (draft.armor and item.lower().startswith("or ")))
    piece = make_armor(draft, name, int(next(filter(None, found.groups()))), worn=worn)
    if "melee only" in remark:
        piece = replace(piece, melee_only=True)
    if covers := re.search(r"covers (head|all)", remark):
        piece = replace(piece, covers=covers[1])
    draft.armor.append(piece)
    if (
        re.sub(r"not worn|melee only|covers (?:head|all)|\W", "", remark)
        and name != item[found.end() :].strip()
    ):
        draft.keep(item, f"Remarks on {piece.name}{'' if worn else ', taken as not worn'}")
    return True
