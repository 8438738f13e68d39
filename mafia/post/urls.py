from django.urls import path

from mafia.post import views

urlpatterns = [
    path("", views.desk_page, name="desk"),
    path("orders/", views.orders, name="orders"),
    path("days/<int:number>/", views.day, name="day"),
]
