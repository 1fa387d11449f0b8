"""Actions and gear in a few words."""

from tracker.engine.text import counted, dotted, signed
from tracker.games.fading_suns.model.content import Action, Special
from tracker.games.fading_suns.model.gear import Armour, Shield, Weapon

_SPECIALS: dict[Special, str] = {
    "grapple": "the follow-up rolls Strength + Vigor",
    "charge": "+{dice} per 3 m; both fall prone",
    "aim": "+1 to the next gun attack, up to +3",
    "hipshot": "first shot of the fight only",
    "martial-block": "+3 successes to a block that succeeds",
    "choke": "can knock out from the third repeat",
    "parry": "on every parry",
    "counter-parry": "Wits + Melee cancels a foe’s Parry bonus",
    "footwork": "−1 per VP to a foe’s next attack",
    "flat": "no VP",
    "draw": "includes the draw",
    "compound": "a hit gives +2 next round",
    "stop-thrust": "a hit gives −2 to their next attack",
    "off-hand": "no off-hand penalty",
    "riposte": "a free Strike after a parry stops a blow",
    "wall-of-steel": "a paid parry makes the next two free",
    "florentine": "with two weapons, an attack frees a parry",
    "athletic": "includes a Feat",
    "pierce": "ignores armour",
    "double": "two weapons, the second off hand",
}


def special_text(special: Special, charge_dice: int = 1) -> str:
    return _SPECIALS[special].format(dice=counted(charge_dice, "die", "dice"))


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


def weapon_text(weapon: Weapon) -> str:
    ranged = weapon.kind != "melee"
    return dotted(
        f"{weapon.dice}d {weapon.kind}",
        f"Strength {weapon.strength}" if weapon.strength else "",
        f"initiative {signed(weapon.initiative)}" if weapon.initiative else "",
        f"goal {signed(weapon.goal)}" if weapon.goal else "",
        f"{weapon.short}/{weapon.long} m" if ranged else "",
        counted(weapon.shots, "shot") if ranged and weapon.shots else "",
        f"rate {weapon.rate}" if ranged and weapon.rate else "",
        "auto" if weapon.auto else "",
        "blaster" if weapon.blaster else "",
    )


def armour_text(armour: Armour) -> str:
    return dotted(
        f"{armour.dice}d {armour.weight}",
        f"Dexterity {signed(armour.dexterity)}" if armour.dexterity else "",
        f"Vigor {signed(armour.vigor)}" if armour.vigor else "",
    )


def shield_text(shield: Shield) -> str:
    rating = f"{shield.minimum}/{shield.maximum}"
    return dotted(rating, counted(shield.hits, "hit"), f"up to {shield.heaviest} armour")
