from gm.contract import Json
from gm.replay import Replay


class Telling:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.pages: dict[str, str] = {}

    def page(self, name: str) -> Json:
        raise NotImplementedError

    def truth(self, number: int) -> Json:
        raise NotImplementedError

    def belief(self, number: int, seat: int) -> Json:
        raise NotImplementedError
