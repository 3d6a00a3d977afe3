from django.conf import settings

from retinue.demo.services import link_for, unplayed_demo
from retinue.management.commands import serve


class Command(serve.Command):
    help = "Run the server with a campaign in mid-fight, and print links that sign in to it."

    def greet(self, port: int) -> None:
        super().greet(port)
        referee, player, *_ = unplayed_demo().members.all()
        # A browser keeps cookies by host name, so with two names it can hold both seats at once.
        player_url = (settings.LAN_URL or f"http://localhost:{port}") + link_for(player)
        self.say(f"\nReferee: http://127.0.0.1:{port}{link_for(referee)}")
        self.say(f"Player: {player_url}")
        self.say("Both also have a 9-stat boss fight. Click the campaign's name to change tables.")
        if settings.LAN_URL:
            self.show_code(player_url)
