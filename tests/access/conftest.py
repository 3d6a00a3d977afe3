import pytest

from tests.access.scenes import stage
from tests.access.walk import ROUTES


@pytest.fixture(params=ROUTES)
def scene(request, db):
    return stage(request.param)
