import pytest

from combat.odds import forecaster, views, worker


@pytest.fixture
def played(monkeypatch):
    """The jobs that get played, which is done in this process and waited for."""
    jobs = []
    monkeypatch.setattr(views, "forecaster", forecaster.Forecaster())
    monkeypatch.setattr(forecaster, "PATIENCE_SECONDS", None)
    monkeypatch.setattr(forecaster, "play_apart", lambda job: jobs.append(job) or worker.play(job))
    return jobs
