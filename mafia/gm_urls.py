from mafia.live import urls as live
from mafia.record import urls as record
from mafia.referee import urls as referee

urlpatterns = [*referee.game, *live.game, *record.game]
