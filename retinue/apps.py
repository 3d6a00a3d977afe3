from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class RetinueConfig(AppConfig):
    name = "retinue"

    def ready(self) -> None:
        from retinue import games
        from retinue.backups.automatic import before_migrating
        from retinue.hosting import checks  # noqa: F401 (registers them)

        games.register()
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("campaigns"))
