from django.urls import URLPattern

site: list[URLPattern] = []
routes: list[URLPattern] = []
