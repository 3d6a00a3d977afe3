from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns.journal.action import settlers
        from combat.services.turns import keep_turn_moving

        settlers.append(keep_turn_moving)
