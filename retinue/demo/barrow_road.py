"""The 3-stat demo: twenty-four characters in the second round of a fight."""

from campaigns.journal.action import Actor
from campaigns.journal.edits import Edit
from campaigns.models import Member
from characters.models import Character, Rank
from characters.services.belongings import add_item
from characters.stash.carriers import add_carrier, enter_hoard, stow
from characters.three_stat.creation import Calling, create_character, hire
from characters.three_stat.lights import kindle
from characters.three_stat.marching import save_formation
from characters.three_stat.spellbook import inscribe
from combat.bestiary.beasts import beast_of
from combat.bestiary.summons import Call, summon
from combat.three_stat import rounds
from combat.three_stat.attacks import attack
from combat.three_stat.delve import edit_delve, next_turn
from retinue.demo.script import prepare, rolling
from rules.carriers import Sort
from rules.catalogue import CATALOGUE, read_gear
from rules.loot.hoard import read_hoard
from rules.statblocks import read_statblocks
from rules.three_stat.classes import CLASSES
from rules.three_stat.kits import KITS

NAME = "The Barrow Road"
FRONT, MIDDLE, REAR = Rank

# Name, class, level, the d6 for scores, rank, and the employer's name or the player's number.
_PARTY: tuple[tuple[str, str, int, int, Rank, int | str], ...] = (
    ("Galadan", "Fighter", 4, 2, FRONT, 0),
    ("Brunhild", "Dwarf", 3, 1, FRONT, 1),
    ("Ulric", "Fighter", 3, 1, FRONT, 2),
    ("Sister Anwen", "Cleric", 3, 4, MIDDLE, 0),
    ("Pike", "Thief", 4, 3, MIDDLE, 1),
    ("Merrow", "Magic-User", 5, 5, REAR, 2),
    ("Osric", "Fighter", 1, 1, FRONT, "Galadan"),
    ("Tam", "Fighter", 1, 2, FRONT, "Galadan"),
    ("Wilmot", "Fighter", 1, 1, FRONT, "Brunhild"),
    ("Edda", "Fighter", 2, 2, FRONT, "Ulric"),
    ("Hob", "Fighter", 1, 4, FRONT, "Galadan"),
    ("Jory", "Normal Human", 0, 6, MIDDLE, "Galadan"),
    ("Maud", "Cleric", 1, 4, MIDDLE, "Sister Anwen"),
    ("Col", "Thief", 1, 3, MIDDLE, "Pike"),
    ("Nesta", "Fighter", 1, 2, MIDDLE, "Brunhild"),
    ("Bram", "Normal Human", 0, 1, MIDDLE, "Sister Anwen"),
    ("Ysolde", "Elf", 1, 5, MIDDLE, "Merrow"),
    ("Finn", "Halfling", 1, 4, REAR, "Pike"),
    ("Dunstan", "Fighter", 1, 1, REAR, "Brunhild"),
    ("Greta", "Normal Human", 0, 5, REAR, "Merrow"),
    ("Piers", "Thief", 1, 5, REAR, "Pike"),
    ("Alys", "Fighter", 1, 2, REAR, "Ulric"),
    ("Godwin", "Normal Human", 0, 4, REAR, "Merrow"),
    ("Rafe", "Fighter", 1, 1, REAR, "Ulric"),
)
_OGRE = "Old Grubbet: AC 5 [14], HD 4+1, Att 1 × club (1d10), MV 90′ (30′), ML 10, XP 125"
_IN_PLATE = ("Galadan", "Brunhild", "Sister Anwen")


def build(referee: Member, players: list[Member]) -> None:
    party = _muster(referee, players)
    for load in ("Large sack", "Rope", "Pole", "Crowbar", "Iron spikes"):
        add_item(Actor(players[0]), character_id=party["Bram"].pk, gear=read_gear(load))
    _descend(referee, party)
    _first_round(referee, players[0], party)


def _descend(referee: Member, party: dict[str, Character]) -> None:
    books = {
        "Merrow": ("m-sleep", "m-magic-missile", "m-web", "m-invisibility", "m-fire-ball"),
        "Sister Anwen": ("c-cure-light-wounds", "c-light"),
        "Ysolde": ("m-charm-person",),
    }
    for name, slugs in books.items():
        for slug in slugs:
            inscribe(Actor(referee), character_id=party[name].pk, slug=slug)
    add_carrier(Actor(referee), sort=Sort.MULE, name="Thistle the mule")
    mule = referee.campaign.carriers.get(sort=Sort.MULE)
    stores = read_hoard("21 rations, 4 oil flasks, 2 potions of healing, rope")
    stow(Actor(referee), carrier_id=mule.pk, hoard=stores)
    save_formation(Actor(referee), name="Column")
    edit_delve(Actor(referee), edit=Edit("place", "place", "The barrow mouth"))
    kindle(Actor(referee), flame="torch", who=[party["Jory"].key])
    next_turn(Actor(referee))
    next_turn(rolling(referee, 4))
    offerings = read_hoard("3,000 sp, 420 gp, 3 gems worth 50 gp each, silver torc 300 gp")
    enter_hoard(Actor(referee), hoard=offerings, name="The grave offerings")


def _muster(referee: Member, players: list[Member]) -> dict[str, Character]:
    party: dict[str, Character] = {}
    for name, class_name, level, face, rank, keeper in _PARTY:
        kit = KITS[class_name]
        kit = (CATALOGUE["Plate mail"], *kit[1:]) if name in _IN_PLATE else kit
        calling = Calling(CLASSES[class_name], level, kit, rank)
        if isinstance(keeper, int):
            create_character(rolling(players[keeper], face, 3, 4, face), calling=calling, name=name)
        else:
            employer = party[keeper]
            actor = rolling(employer.owner or referee, face)
            hire(actor, employer_id=employer.pk, count=1, calling=calling, names=[name])
        party[name] = referee.campaign.characters.get(name=name)
    return party


def _first_round(referee: Member, player: Member, party: dict[str, Character]) -> None:
    prepare(Actor(referee), name="The barrow mouth")
    encounter = referee.campaign.encounters.get()
    summon(Actor(referee), call=Call("14", "goblins"), hidden=False, encounter_id=encounter.pk)
    ghoul = Call("3", "ghouls", figures={"attacks": "2 × claw"})
    summon(Actor(referee), call=ghoul, hidden=False, encounter_id=encounter.pk)
    ogre = Call(beasts=[beast_of(monster) for monster in read_statblocks(_OGRE)])
    summon(Actor(referee), call=ogre, encounter_id=encounter.pk)
    goblins, ghouls, _ = encounter.groups.all()
    first_ghoul = ghouls.foes.get(number=1).key

    def keys(*names: str) -> list[str]:
        return [party[name].key for name in names]

    rounds.start(rolling(referee, 4, 1), encounter_id=encounter.pk)
    henchmen = rolling(player, 6, 1, 5, 3, 5, 2, 1, 6)
    attack(henchmen, who=keys("Osric", "Tam", "Hob"), whom=[goblins.key])
    attack(rolling(player, 1, 2, 4, 6), who=keys("Galadan"), whom=[first_ghoul])
    rounds.advance(Actor(referee))
    front = [one.key for one in party.values() if one.rank == FRONT]
    attack(
        rolling(referee, 2, 1, 3, 4, 2, 6, 1, 5, 3, 4, 1),
        who=[goblins.key],
        whom=front,
        spread=True,
    )
    claws = rolling(referee, 4, 3, 1, 6, 2, 5, 1, 6, 3, 2, 3)
    attack(claws, who=[first_ghoul], whom=keys("Galadan"))
    rounds.advance(rolling(referee, 5, 2))
