from django.apps import AppConfig


class RetinueConfig(AppConfig):
    name = "retinue"

    def ready(self) -> None:
        from campaigns.rulesets import rulesets
        from retinue.games import RULESETS

        rulesets.update(RULESETS)
