import pytest
from django.forms import model_to_dict

from campaigns.models import Entry
from campaigns.queries import compiled, update
from characters.models import Character
from tests.table import Table, fresh


def party_of(campaign):
    return campaign.characters.filter(retired=False).select_related("three_stat", "employer")


def test_a_compiled_query_gives_each_campaign_what_django_would(table, django_assert_num_queries):
    elsewhere, party = Table(), compiled(party_of)
    leader = table.galadan()
    table.player.does("henchmen/hire/", employer_id=leader.pk, count=2)
    table.referee.does("condition/", whom=leader.key, condition="blessed")
    elsewhere.player.makes("Stranger")

    def described(rows):
        related = [(one, one.three_stat, one.employer, one.campaign) for one in rows]
        return [[row and model_to_dict(row) for row in rows] for rows in related]

    for campaign in (table.campaign, elsewhere.campaign):
        expected = described(party_of(campaign))
        with django_assert_num_queries(1):
            assert repr(described(party(campaign))) == repr(expected)
    assert [one.name for one in party(elsewhere.campaign)] == ["Stranger"]


def test_text_stays_text_and_times_keep_their_zone(table):
    table.player.post("note/", key="first", text="Hello")
    keyed = compiled(lambda campaign, key: campaign.entries.filter(key=key))
    assert keyed(table.campaign, "' OR 1=1 --%s") == []
    assert keyed(table.campaign, "first")[0].written == Entry.objects.get(key="first").written


def test_a_query_that_computes_with_its_argument_is_refused(db):
    with pytest.raises(TypeError, match="alters or ignores"):
        compiled(lambda pk: Character.objects.filter(pk=pk + 1))(3)


def test_update_writes_the_named_columns_of_those_rows_and_no_others(table):
    first, second, third = (table.player.makes(name) for name in ("First", "Second", "Third"))
    first.conditions, first.owner_id, first.name = [{"name": "50% ‘odd’"}], None, "Not saved"
    second.owner_id, third.owner_id = table.other.member.pk, None
    update(Character, [first, second], ["conditions", "owner_id"])
    assert [
        (one.name, one.conditions, one.owner_id) for one in map(fresh, (first, second, third))
    ] == [
        ("First", [{"name": "50% ‘odd’"}], None),
        ("Second", [], table.other.member.pk),
        ("Third", [], table.player.member.pk),
    ]
