"""Whole addresses, for links that are opened on another device."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_USUAL = "http://127.0.0.1:8000"


def origin(request: HttpRequest | None) -> str:
    """A command has no request, and so can only guess at a server with no public address."""
    if public := settings.PUBLIC_URL:
        return str(public).rstrip("/")
    asked = request.build_absolute_uri("/").rstrip("/") if request else _USUAL
    return (is_local(asked) and settings.LAN_URL) or asked


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in _LOOPBACK


def link(request: HttpRequest | None, route: str, token: str | None) -> str | None:
    return origin(request) + reverse(route, args=[token]) if token else None
