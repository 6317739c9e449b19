"""The categories of a text column: which spellings are the same one, and which are gaps."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

UNTICKED = "(blank)"

_ANSWERS = ({"y", "n"}, {"t", "f"}, {"m", "f"}, {"x"})
# One or two letters (a, Co), capitals inside a word (mW, AaBb), or letters beside digits (1a).
_CODE = re.compile(r"^(?!(?i:no|ok)$)..?$|[a-z][A-Z]|[A-Z]{2}[a-z]|[A-Za-z]\d|\d[A-Za-z]")


def usual_spellings(words: list[str]) -> dict[str, str]:
    """For each word, the first that differs only in case or spacing, unless they are codes.

    >>> usual_spellings(["Male", "MALE"]), usual_spellings(["mW", "MW"])
    ({'Male': 'Male', 'MALE': 'Male'}, {'mW': 'mW', 'MW': 'MW'})
    """
    keys = {word: " ".join(normalize("NFKC", word).casefold().split()) for word in words}
    counts = Counter(keys.values())
    are_codes = any(_CODE.search(word) for word in words if counts[keys[word]] > 1)
    if are_codes and not any(counts.keys() <= answers for answers in _ANSWERS):
        return dict(zip(words, words))
    first = {keys[word]: word for word in reversed(words)}
    return {word: first[keys[word]] for word in words}


def like_earlier(words: list[str], earlier: Mapping[str, Any]) -> dict[str, Any]:
    """Each word's category, given those of an earlier file's words.

    One code in another case is another code. Several, and none as it was, are the same codes.

    >>> like_earlier(["s", "l"], {"S": "S", "L": "L"})["s"], like_earlier(["s"], {"S": "S"})["s"]
    ('S', 's')
    """
    usual = usual_spellings([*earlier, *words]) | dict(zip(earlier, earlier))
    folded = {word.casefold(): word for word in earlier}
    changed = {word: folded.get(word.casefold(), word) for word in words if word not in earlier}
    changed = {word: old for word, old in changed.items() if old != word}
    is_kept = any(word in earlier and word.lower() != word.upper() for word in words)
    case_counted = any(earlier[folded[word.casefold()]] != earlier[word] for word in earlier)
    if len(set(changed.values())) == len(changed) > 1 and not (is_kept or case_counted):
        usual |= changed
    return {word: earlier.get(first, first) for word, first in usual.items()}


def may_be_category(gap: str, words: list[str]) -> bool:
    """Could this spelling of "missing" be a category, beside these others?"""
    return bool(words) and (
        gap in ("none", "None", "NONE", "Na", "Nan", "Nat")  # no pain, sodium, and two names
        or (gap == "-" and "+" in words)
        or (gap == "NA" and all(re.fullmatch("[A-Z]{2}", word) for word in words))  # EU, NA
    )
