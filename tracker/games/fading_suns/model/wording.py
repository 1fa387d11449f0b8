"""Actions and gear in a few words."""

from msgspec import Struct, convert

from tracker.engine.resources import read_toml
from tracker.engine.text import counted, dotted, signed
from tracker.games.fading_suns.model.content import Action, ArtSpecial, Special
from tracker.games.fading_suns.model.gear import Armour, Shield, Weapon


class Wording(Struct, frozen=True):
    name: str
    summary: str


_SPECIALS = read_toml("fading-suns", "specials")
ACTION_SPECIALS = convert(_SPECIALS["actions"], dict[Special, Wording])
ART_SPECIALS = convert(_SPECIALS["arts"], dict[ArtSpecial, Wording])


def special_text(special: Special, charge_dice: int = 1) -> str:
    return ACTION_SPECIALS[special].summary.format(dice=counted(charge_dice, "die", "dice"))


def effect_text(action: Action, charge_dice: int = 1) -> str:
    """What it does, besides damage."""
    return dotted(
        counted(action.shots, "shot") if action.shots > 1 else "",
        f"{action.follow_up}s" if action.follow_up else "",
        f"cuts {action.cuts} from {' or '.join(action.cuts_from)}"
        if action.cuts and action.cuts_from
        else "",
        special_text(action.special, charge_dice)
        if action.special and action.special != "grapple"
        else "",
    )


def action_text(action: Action, charge_dice: int = 1) -> str:
    """What sets it apart, besides its dice."""
    text = dotted(
        f"initiative {signed(action.initiative)}" if action.initiative else "",
        f"goal {signed(action.goal)}" if action.goal else "",
        effect_text(action, charge_dice),
    )
    return text[:1].upper() + text[1:]


def trait_name(trait: str) -> str:
    return trait.replace("_", " ").title()


def weapon_text(weapon: Weapon) -> str:
    ranged = weapon.kind != "melee"
    return dotted(
        f"carried shield, armour {weapon.guard}d" if weapon.guard else "",
        f"{weapon.dice}d {'ram' if weapon.guard else weapon.kind}",
        f"Strength {weapon.strength}" if weapon.strength else "",
        f"initiative {signed(weapon.initiative)}" if weapon.initiative else "",
        f"goal {signed(weapon.goal)}" if weapon.goal else "",
        f"{weapon.short}/{weapon.long} m" if ranged else "",
        counted(weapon.shots, "shot") if ranged and weapon.shots else "",
        f"rate {weapon.rate}" if ranged and weapon.rate else "",
        "auto" if weapon.auto else "",
        "blaster" if weapon.blaster else "",
        "fire" if weapon.fire else "",
        "stun" if weapon.stun else "",
        f"blast {weapon.blast} m" if weapon.blast else "",
        "ignores armour" if weapon.ignores_armour else "halves armour" * weapon.halves_armour,
    )


def armour_text(armour: Armour) -> str:
    return dotted(
        f"{armour.dice}d {armour.weight}",
        f"{armour.dice + armour.against_slugs}d against slugs" if armour.against_slugs else "",
        "powered" if armour.powered else "",
        f"Dexterity {signed(armour.dexterity)}" if armour.dexterity and not armour.powered else "",
        f"Vigor {signed(armour.vigor)}" if armour.vigor and not armour.powered else "",
    )


def shield_text(shield: Shield) -> str:
    rating = f"{shield.minimum}/{shield.maximum}"
    return dotted(rating, counted(shield.hits, "hit"), f"up to {shield.heaviest} armour")
