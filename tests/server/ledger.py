"""Payments in the demo, which show whether any action was lost, doubled or half made."""

from tests.running import query

# One statement, so that it is one moment's view.
LEDGER = """SELECT
    (SELECT cp FROM characters_character WHERE id = 1),
    (SELECT cp FROM characters_character WHERE id = 2),
    (SELECT count(*) FROM campaigns_entry WHERE key LIKE 'pay-%'),
    (SELECT count(DISTINCT entry_id) FROM campaigns_touch
        JOIN campaigns_entry e ON e.id = entry_id WHERE key LIKE 'pay-%'),
    (SELECT revision FROM campaigns_campaign WHERE id = 1),
    (SELECT count(*) FROM campaigns_entry WHERE campaign_id = 1)"""
PURSE = 5000


def fill_the_purse(referee):
    referee.does("characters/1/coins/", field="cp", by=PURSE)


def pay(referee, number):
    """An action that writes two characters, an entry, its touches and the campaign."""
    fields = {"source": "c1", "to": "c2", "coins": "1 cp"}
    return referee.sends(f"{referee.here}transfer/", key=f"pay-{number}", **fields)


def payments(env):
    """How many there have been. None may be half made."""
    ((giver, taker, entries, touched, raised_to, all_entries),) = query(env, LEDGER)
    assert (PURSE - giver, taker, touched, raised_to) == (entries, entries, entries, all_entries)
    return entries
