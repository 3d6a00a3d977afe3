"""The 9-stat demo: three heroes and a follower, at the top of a fight with a warlord."""

from campaigns.journal.action import Actor
from campaigns.models import Member
from characters.models import Character, Rank, Spell, Weapon
from characters.nine_stat import creation, spellbook
from characters.services.belongings import add_item
from combat.models import FoeKind
from combat.nine_stat import attacks, deeds, might, monsters, rounds
from retinue.demo.script import rolling
from rules.nine_stat.creature import STATS

NAME = "The Black Tower"

# Class, race, weapon, shield, rank, and the nine stats in their usual order.
_HEROES = {
    "Big Man John": (
        "Knight",
        "Human",
        "Sword",
        True,
        Rank.FRONT,
        (14, 16, 0, 12, 14, 9, 8, 10, 15),
    ),
    "Wren": ("Rogue", "Elf", "Dagger", False, Rank.FRONT, (9, 10, 3, 17, 10, 12, 13, 11, 9)),
    "Isaude": ("Wizard", "Human", "Short bow", False, Rank.REAR, (7, 9, 12, 13, 8, 11, 16, 15, 10)),
}
_FOLLOWER = (5, 6, 0, 12, 11, 9, 9, 10, 11)
_ACTIVE = ("Ember dart", "Ember dart", "Mend", "Grasping roots")


def build(referee: Member, players: list[Member]) -> None:
    campaign = referee.campaign
    weapons = {weapon.name: weapon for weapon in Weapon.objects.filter(campaign=campaign)}
    for player, (name, figures) in zip(players, _HEROES.items(), strict=True):
        class_name, race, weapon, shield, rank, scores = figures
        stats = dict(zip(STATS, scores, strict=True))
        calling = creation.Calling(stats, class_name, race, 3, shield, weapons[weapon].pk, rank)
        creation.create_character(Actor(player), calling=calling, name=name)
    john, wren, isaude = campaign.characters.order_by("id")
    stats = dict(zip(STATS, _FOLLOWER, strict=True))
    squire = creation.Calling(stats, "Squire", "Human", weapon_id=weapons["Spear"].pk)
    creation.hire(Actor(players[0]), employer_id=john.pk, count=1, calling=squire, names=["Odo"])
    gear, bow = creation.as_gear(weapons["Short bow"])
    add_item(Actor(players[1]), character_id=wren.pk, gear=gear, kind="", **bow)
    deeds.set_stance(Actor(players[1]), who=[wren.key], stance="hidden")
    _attune(players[2], isaude)
    _open_the_fight(referee, john)


def _attune(player: Member, wizard: Character) -> None:
    for spell in Spell.objects.filter(campaign=player.campaign):
        spellbook.learn(Actor(player), character_id=wizard.pk, spell_id=spell.pk)
    for name in _ACTIVE:
        spellbook.attune(Actor(player), known_id=wizard.spells.get(spell__name=name).pk, by=1)


def _open_the_fight(referee: Member, john: Character) -> None:
    campaign = referee.campaign
    kinds = {kind.name: kind.pk for kind in FoeKind.objects.filter(campaign=campaign)}
    monsters.add_foes(
        Actor(referee), name="Vorlag", count=1, kind_id=kinds["Warlord"], hidden=False
    )
    encounter = campaign.encounters.get()
    for kind, count in (("Bandit", 2), ("Archer", 2)):
        monsters.add_foes(
            Actor(referee),
            name=kind,
            count=count,
            kind_id=kinds[kind],
            hidden=kind == "Archer",
            encounter_id=encounter.pk,
        )
    might.change_might(Actor(referee), by=3)
    rounds.start(rolling(referee, 15, 8, 11, 6, 18, 10, 4), encounter_id=encounter.pk)
    vorlag = encounter.groups.get(name="Vorlag")
    charge = rolling(referee, 14, 6, 17, 11, 3, 5, 4)
    attacks.attack(charge, who=[vorlag.key], whom=[john.key], manoeuvre="charge")
    rounds.advance(rolling(referee, 2))
