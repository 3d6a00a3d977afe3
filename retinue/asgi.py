import os

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "retinue.settings")
django.setup(set_prefix=False)

from campaigns.live.stream import with_streams  # noqa: E402
from retinue.hosting import layers  # noqa: E402
from retinue.hosting.handler import Handler  # noqa: E402
from retinue.hosting.sizes import within_size  # noqa: E402
from retinue.hosting.turns import READERS, WRITERS, in_turn  # noqa: E402

_site = with_streams(within_size(in_turn(Handler(READERS + WRITERS))))
if settings.LOG_REQUESTS:
    _site = layers.logged(_site)
_site = layers.behind(settings.TRUSTED_PROXIES, _site, expected=bool(settings.PUBLIC_URL))
application = layers.ending_streams(_site)
