from gm.models import Act


def word(act: Act) -> str:
    return ""
