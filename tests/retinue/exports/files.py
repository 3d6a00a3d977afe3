"""Carrying files out of one table and into another, through the pages that people use."""

import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.models import Account, Campaign, Entry, Touch
from retinue.exports.tables import tables
from tests.table import Seat, Table, with_password, words


def exported(seat, name="campaign.json"):
    response = seat.get(f"export/{name}")
    assert response.status_code == 200
    return response.content


def parsed(seat, name="campaign.json"):
    return json.loads(exported(seat, name))


def upload(file):
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    return SimpleUploadedFile("export.json", content)


def sends(account, file, **more):
    client = Client()
    client.force_login(account)
    return client.post("/import/", {"file": upload(file), **more})


def brings(seat, file, **more):
    response = seat.client.post(f"{seat.table.url}export/", {"file": upload(file), **more})
    assert response.status_code == 302, words(response)
    return seat.table.campaign.characters.get(pk=response["Location"].split("/")[-2])


class Imported(Table):
    """The same cast, at the campaign that a file became."""

    def __init__(self, file):
        account = with_password("Importer")
        response = sends(account, file)
        assert response.status_code == 302, words(response)
        self.campaign = Campaign.objects.get(members__account=account)
        self.url = self.campaign.get_absolute_url()
        seats = {one.name: Seat(self, one.account, one) for one in self.campaign.members.all()}
        self.referee = next(seat for seat in seats.values() if seat.account == account)
        self.player, self.other = seats.get("Ana"), seats.get("Ben")


def refusal(account, file, status=422):
    before = counts()
    response = sends(account, file)
    assert (response.status_code, counts()) == (status, before), words(response)
    return words(response)


def counts():
    models = (Account, Touch, *(table.model for table in tables().values()))
    return [model._base_manager.count() for model in models]


def rows_of(table):
    """Every row but the journal's, as stored."""
    return {
        label: one.rows(one.of(table.campaign.pk))
        for label, one in tables().items()
        if one.model is not Entry
    }


def pages(table, seat):
    """The text of every page but the journal, whose latest entries differ after an import."""
    paths = ["party/", "mine/", "encounter/", "stash/", "export/"]
    paths += {
        "three_stat": ["delve/", "retainers/", "spells/", *["xp/"] * seat.member.is_referee],
        "nine_stat": ["library/"],
    }[table.campaign.game]
    paths += [f"characters/{one.pk}/" for one in table.campaign.characters.all()]
    if seat.member.is_referee:
        paths += [f"encounters/{e.pk}/" for e in table.campaign.encounters.filter(state="prepared")]
    read = []
    for path in paths:
        response = seat.get(path)
        assert response.status_code == 200, path
        response.text = re.sub(r'(?s)<ol class="entries".*?</ol>', "", response.text)
        read.append(words(response))
    return read
