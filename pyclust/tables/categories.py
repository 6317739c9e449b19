"""The categories of a text column: which spellings are the same one, and which are gaps."""

import re
from collections import Counter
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


def may_be_category(gap: str, words: list[str]) -> bool:
    """Could this spelling of "missing" be a category, beside these others?"""
    return bool(words) and (
        gap in ("none", "None", "NONE", "Na", "Nan", "Nat")  # no pain, sodium, and two names
        or (gap == "-" and "+" in words)
        or (gap == "NA" and all(re.fullmatch("[A-Z]{2}", word) for word in words))  # EU, NA
    )
