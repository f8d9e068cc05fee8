"""Whether a failure's script ended as the engine saw the failure end."""


def confirms(failure, ending):
    """A script that is merely broken raises too, so it must end as the engine saw it end."""
    symptom = failure["traits"]["symptom"]
    # What a stray read leads to depends on what happened to lie there.
    if failure["traits"].get("check") == "misuse" and failure["traits"]["probe"] != "accident":
        return ending == "signal" or ending.startswith("AssertionError") or "INTERNAL" in ending
    if symptom in ("crash", "hang"):
        return ending == "signal"
    if error := failure["message"].splitlines()[0].partition("raises: ")[2]:
        return error[:40] in ending or ending.startswith("AssertionError")
    return ending == "signal" or ending.startswith("AssertionError")


def shows_only_in_guards(failure):
    """As an overrun does that changes no value."""
    return "memory next to a tensor" in failure["message"]
