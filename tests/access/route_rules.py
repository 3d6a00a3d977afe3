"""Who may use each route. A new route fails test_permissions until it has a rule.

Every GET is also searched for secrets, in test_leaks.
"""

MEMBERS = {"referee", "player", "other"}
OWNER = {"referee", "player"}
REFEREE = {"referee"}

SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}
HOST = REFEREE  # the cast's referee has the server's first account
NOBODY = set()

# Outside a campaign: whom each lets in, given a good token, on a server with sign-up closed.
SITE = {
    **dict.fromkeys(["home", "sign_in", "sign_out", "start_demo"], ANYONE),
    **dict.fromkeys(["join", "way_back", "invited", "reset_password", "enter_demo"], ANYONE),
    **dict.fromkeys(["table_view", "table_view_live"], ANYONE),
    **dict.fromkeys(["account", "delete_account"], SIGNED_IN),
    **dict.fromkeys(["invitations", "revoke_invitation"], HOST),
    **dict.fromkeys(["setup", "sign_up"], NOBODY),
}
# One that is only named here must show a stranger nothing of any campaign, and change nothing.
OUTSIDE_A_CAMPAIGN = {*SITE, "import_campaign", "rulebooks", "rulebook"}
PAGES = {
    **dict.fromkeys(["campaign", "live", "table", "journal", "party", "sheet"], MEMBERS),
    **dict.fromkeys(["new_character", "new_henchmen", "mine", "encounter", "library"], MEMBERS),
    **dict.fromkeys(["stash", "shares", "packing", "delve", "retainers", "spells"], MEMBERS),
    **dict.fromkeys(["new_encounter", "prepared", "xp", "deleting_campaign"], REFEREE),
    **dict.fromkeys(["import_roster", "roster_csv", "odds", "rules"], MEMBERS),
    **dict.fromkeys(["export", "export_campaign", "export_character", "export_recap"], MEMBERS),
    **dict.fromkeys(["print", "print_sheets", "print_cards", "print_party"], MEMBERS),
    **dict.fromkeys(["bestiary", "forecast", "scale", "print_foes"], REFEREE),
}


# What an archived campaign still allows.
HOUSEKEEPING = {
    *("invitation", "view_link", "role", "remove_member", "restore_member", "offer_way_back"),
    *("hand_over_campaign", "leave", "archive", "delete_campaign"),
}


def shared_actions(s):
    """Who may, and a request that works. The character, the item and the entries are Ana's."""
    hero, foes = s.hero.key, s.foes.key
    return {
        "edit_campaign": (REFEREE, {"field": "name", "value": "New"}),
        "invitation": (REFEREE, {}),
        "role": (REFEREE, {"role": "referee"}),
        "remove_member": (REFEREE, {}),
        "restore_member": (REFEREE, {}),
        "offer_way_back": (REFEREE, {}),
        "view_link": (REFEREE, {"is_open": "1"}),
        "hand_over_campaign": (REFEREE, {"member_id": s.heir.member.pk}),
        "leave": (MEMBERS, {}),
        "archive": (REFEREE, {"archived": "1"}),
        "delete_campaign": (REFEREE, {"name": s.table.campaign.name}),
        "note": (MEMBERS, {"text": "Hello"}),
        "roll": (MEMBERS, {"text": "1d6"}),
        "undo_latest": (MEMBERS, {}),
        "redo_latest": (MEMBERS, {}),
        "undo": (OWNER, {}),
        "redo": (OWNER, {}),
        "owner": (REFEREE, {"value": ""}),
        "employer": (OWNER, {"value": ""}),
        "rank": (OWNER, {"value": 2}),
        "retire": (OWNER, {"retired": "1"}),
        "delete_character": (OWNER, {}),
        "coins": (OWNER, {"field": "gp", "by": 1}),
        "add_item": (OWNER, {"gear": "rope"}),
        "edit_item": (OWNER, {"field": "name", "value": "New"}),
        "count_item": (OWNER, {"by": 1}),
        "give_item": (OWNER, {"to": s.ally.pk}),
        "drop_item": (OWNER, {}),
        "split_item": (OWNER, {}),
        "stack_item": (OWNER, {}),
        "sell": (OWNER, {}),
        "transfer": (OWNER, {"source": hero, "to": s.mule.key, "items": s.ids["item_id"]}),
        "buy": (OWNER, {"payer": hero, "ware": "Rope", "price": 0, "count": 1, "to": hero}),
        "add_carrier": (MEMBERS, {"sort": "mule"}),
        "stow": (MEMBERS, {"hoard": "rope"}),
        "carrier_coins": (MEMBERS, {"field": "gp", "by": 1}),
        "edit_carrier": (MEMBERS, {"field": "name", "value": "New"}),
        "abandon": (REFEREE, {}),
        "hoard": (REFEREE, {"hoard": "5 gp"}),
        **dict.fromkeys(["share_out", "pack_it"], (REFEREE, {"source": s.mule.key})),
        "create_character": (MEMBERS, {}),
        "hire": (OWNER, {"employer_id": s.hero.pk, "count": 1}),
        "edit_character": (OWNER, {"field": "name", "value": "New"}),
        "duplicate": (OWNER, {}),
        "confirm_roster": (MEMBERS, {"cells": "Name,STR,DEX,CON,INT,WIS,CHA\nPip,9,9,9,9,9,9"}),
        "edit_encounter": (REFEREE, {"field": "name", "value": "New"}),
        "delete_encounter": (REFEREE, {}),
        "remove_foes": (REFEREE, {"whom": s.waiting.key}),
        "hide_group": (REFEREE, {"hidden": "1"}),
        "share_group": (REFEREE, {"shared": "1"}),
        "end_fight": (REFEREE, {}),
        "set_initiative": (OWNER, {"field": hero, "value": 9}),
        "add_condition": (OWNER, {"whom": hero, "condition": "cursed"}),
        "end_condition": (OWNER, {"whom": hero, "condition": "blessed"}),
        "start_fight": (REFEREE, {}),
        "add_foes": (REFEREE, {"name": "orc", "encounter_id": s.foes.encounter_id}),
        "edit_group": (REFEREE, {"field": "name", "value": "New"}),
        "reinforce": (REFEREE, {}),
        "next": (REFEREE, {}),
        "end_turn": (OWNER, {"who": hero, "round": 1}),
        "attack": (OWNER, {"who": hero, "whom": foes}),
        "hp": (OWNER, {"whom": hero, "by": -1}),
        "clock": (REFEREE, {"duration": "1 turn"}),
        "send_in": (REFEREE, {}),
    }


def three_stat_actions(s):
    hero, foes = s.hero.key, s.foes.key
    return {
        "twos": (OWNER, {}),
        "roll_initiative": (REFEREE, {}),
        "save": (OWNER, {"who": hero}),
        "ability": (OWNER, {"who": hero, "ability": "phy"}),
        "effect": (OWNER, {"source": hero, "whom": foes, "printed": "1d6"}),
        "march": (OWNER, {"whom": hero, "rank": 2, "before": hero, "step": ""}),
        "save_formation": (REFEREE, {"name": "Wedge"}),
        **dict.fromkeys(["form_up", "forget_formation", "surprise", "reaction"], (REFEREE, {})),
        "kindle": (OWNER, {"who": hero, "flame": "torch"}),
        **dict.fromkeys(["douse", "dismiss", "promote", "strike_out", "use_item"], (OWNER, {})),
        **dict.fromkeys(["hand_over", "pass_on_retinue"], (OWNER, {"to": s.follower.pk})),
        "inscribe": (OWNER, {"slug": "m-light"}),
        "memorise": (OWNER, {"by": -1}),
        "cast": (OWNER, {"book_id": s.ids["book_id"], "whom": foes}),
        "add_spell": (REFEREE, {"name": "Zap", "level": 1}),
        "edit_spell": (REFEREE, {"field": "dice", "value": "2d6"}),
        "delete_spell": (REFEREE, {}),
        "morale": (REFEREE, {"whom": foes, "modifier": 0}),
        "waive": (REFEREE, {"side": "foes"}),
        "rout": (REFEREE, {"way": "flee"}),
        "loyalty": (OWNER, {"whom": hero}),
        "next_turn": (REFEREE, {"anyway": 1}),
        "next_day": (REFEREE, {"anyway": 1, "days": 1, "manner": "rest"}),
        "edit_delve": (REFEREE, {"field": "place", "value": "Here"}),
        "award_xp": (REFEREE, {"bonus": 10}),
        **dict.fromkeys(["confirm_group", "keep_group"], (REFEREE, {})),
        **dict.fromkeys(["confirm_beast", "delete_beast"], (REFEREE, {})),
        "add_beasts": (REFEREE, {"text": "Mudling"}),
        "summon_beast": (REFEREE, {"count": "1d4"}),
        "edit_beast": (REFEREE, {"field": "hd", "value": "2"}),
    }


def nine_stat_actions(s):
    hero, foes, check = s.hero.key, s.foes.key, {"who": s.hero.key, "abilities": "wisdom"}
    return {
        "wield": (OWNER, {"value": s.hero.items.first().pk}),
        "learn": (OWNER, {"value": s.unknown.pk}),
        "attune": (OWNER, {"by": -1}),
        "forget": (OWNER, {}),
        "swap": (OWNER, {"who": s.follower.key}),
        "cast": (OWNER, {"who": hero, "whom": foes, "spell_id": s.known.spell_id}),
        "help": (OWNER, {"who": hero, "whom": s.ally.key}),
        "prepare": (OWNER, {"who": hero, "trigger": "run"}),
        "do": (OWNER, {"who": hero}),
        "end_focus": (OWNER, {"who": s.follower.key}),
        "stance": (OWNER, {"who": hero, "value": "melee"}),
        "mind": (OWNER, {"who": hero, "value": ""}),
        "rest": (OWNER, {"who": hero}),
        "check": (OWNER, check),
        "contest": (OWNER, check | {"whom": s.follower.key}),
        "ask": (REFEREE, check | {"dc": 10}),
        "answer": (OWNER, {}),
        **dict.fromkeys(["answer_all", "withdraw", "withdraw_all", "bypass"], (REFEREE, {})),
        "might": (REFEREE, {"by": 1}),
        "bend": (REFEREE, {"text": "It flies"}),
        "reroll": (REFEREE, {"roll": 0}),
        "shelve": (REFEREE, {"name": "New"}),
        "edit_shelved": (REFEREE, {"field": "name", "value": "New"}),
        "unshelve": (REFEREE, {}),
    }


def actions(s):
    own = {"three_stat": three_stat_actions, "nine_stat": nine_stat_actions}[s.game]
    return shared_actions(s) | own(s)
