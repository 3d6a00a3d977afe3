from django.conf import settings

from retinue.demo.services import link_for, unplayed_demo
from retinue.management.commands import serve


class Command(serve.Command):
    help = "Run the server with a campaign in mid-fight, and print links that sign in to it."

    def greet(self, url: str) -> None:
        super().greet(url)
        referee, player, *_ = unplayed_demo().members.all()
        # A browser keeps cookies by host name, so with two names it can hold both seats at once.
        second = settings.PUBLIC_URL or settings.LAN_URL or url.replace("127.0.0.1:", "localhost:")
        player_url = second + link_for(player)
        self.say(f"\nReferee: {url}{link_for(referee)}")
        self.say(f"Player: {player_url}")
        self.say("Both also have a 9-stat boss fight. Click the campaign's name to change tables.")
        if settings.LAN_URL:
            self.show_code(player_url)
