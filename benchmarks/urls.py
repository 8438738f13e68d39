from django.http import HttpResponse
from django.urls import path

from gm.web import urls

urlpatterns = [path("bare/", lambda request: HttpResponse()), *urls.urlpatterns]
