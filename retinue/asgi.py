import os

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "retinue.settings")
_django = get_asgi_application()

from campaigns.live.stream import with_streams  # noqa: E402
from retinue.hosting import layers  # noqa: E402
from retinue.middleware import within_size  # noqa: E402

_site = with_streams(within_size(layers.in_turn(_django)))
if settings.LOG_REQUESTS:
    _site = layers.logged(_site)
_site = layers.behind(settings.TRUSTED_PROXIES, _site, expected=bool(settings.PUBLIC_URL))
application = layers.ending_streams(_site)
