"""What a monitor asks."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from gm.owner import address
from gm.runtime import disk, heartbeat
from gm.web.throttling import unthrottled


@login_not_required
@unthrottled
def healthz(request: HttpRequest) -> HttpResponse:
    """Only with `?sweep` does a late sweep fail it: restarting the web server would not mend that."""
    if "echo" in request.GET:
        return JsonResponse({"echo": address.echo(request.GET["echo"])})
    try:
        swept = heartbeat.last_answered_sweep()
    except Error:
        return JsonResponse({"ok": False, "database": False, "sweep_age_s": None}, status=503)
    if disk.is_full():
        return JsonResponse(
            {"ok": False, "database": True, "sweep_age_s": None, "disk_full": True}, status=503
        )
    ok = not ("sweep" in request.GET and heartbeat.too_old(swept))
    age = max(0, round((timezone.now() - swept).total_seconds())) if swept else None
    return JsonResponse({"ok": ok, "database": True, "sweep_age_s": age}, status=200 if ok else 503)
