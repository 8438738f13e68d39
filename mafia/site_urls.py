from mafia.live import urls as live
from mafia.record import urls as record

urlpatterns = [*live.site, *record.site]
