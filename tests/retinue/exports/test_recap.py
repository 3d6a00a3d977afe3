from datetime import UTC, datetime

from tests.retinue.exports.files import exported
from tests.table import ASE


def test_the_recap_is_what_stands_by_day_and_typed_text_stays_text(table):
    table.player.makes(ASE)
    table.player.does("note/", text="Never mind")
    table.player.does("undo/")
    table.player.does("note/", text="# Loot\n\n    1. *all* [of](http://it) <b>\n---\n- `x`")
    table.referee.does("roll/", text="2d6", dice="3 4", secret="1")
    table.campaign.entries.update(written=datetime(2030, 1, 4, 20, tzinfo=UTC))
    table.campaign.entries.filter(number__gt=4).update(written=datetime(2030, 1, 11, tzinfo=UTC))
    recap = exported(table.player, "recap.md").decode()
    assert recap.startswith("# The Barrow Road\n\n## Friday 4 January 2030\n\n- **Referee** starts")
    assert '- **Åse \\<the "Red"\\> \\& O\'Neil** joins the party' in recap
    assert "\n\n## Friday 11 January 2030\n\n- " in recap
    assert [line.strip() for line in recap.splitlines()[-4:]] == [
        r"\# Loot",
        r"1\. \*all\* \[of\](http\://it) \<b\>",
        r"\---",
        r"\- \`x\`",
    ]
    assert not [noise for noise in ("Never mind", "Undid") if noise in recap]
    secret = exported(table.referee, "recap.md").decode().removeprefix(recap)
    assert "*(secret)*" in secret
    assert "`3 4`" in secret
