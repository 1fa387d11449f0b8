"""The skills that a Test or Support may be rolled with, and the attribute of each (SA-2)."""

from tracker.engine.play.questions import Option
from tracker.games.savage_worlds.attack.declare import Declaration
from tracker.games.savage_worlds.model.sheet import Fighter, Skill
from tracker.games.savage_worlds.model.words import ATTRIBUTES, CORE_SKILLS, Attribute, TraitName
from tracker.games.savage_worlds.rules import athletics, restraints, stats

_LINKED: dict[Attribute, tuple[str, ...]] = {
    "agility": ("athletics", "fighting", "shooting", "riding", "stealth"),
    "smarts": ("taunt", "notice", "healing", "battle", "spellcasting"),
    "spirit": ("intimidation", "persuasion", "faith"),
}
LINKS = {skill: attribute for attribute, skills in _LINKED.items() for skill in skills}


def name_of(trait: TraitName | Skill) -> str:
    return trait.name if isinstance(trait, Skill) else trait.capitalize()


def known(fighter: Fighter) -> dict[str, TraitName | Skill]:
    """By their names in lower case, the best first. The unskilled come last."""
    sheet = fighter.sheet
    core = (each for each in CORE_SKILLS if each != "throwing")
    others = (each for each in (*sheet.skills, sheet.arcane) if each.die)
    found: list[TraitName | Skill] = [athletics.of(fighter), *core, *others]
    found.sort(key=lambda each: -worth(fighter, each))
    return {name_of(each).casefold(): each for each in found}


def worth(fighter: Fighter, trait: TraitName | Skill) -> int:
    """Twice its usual roll, near enough to compare two."""
    plan = stats.trait_roll(fighter, trait)
    return plan.sides + 2 * plan.total


def ask(turn: Declaration, rule: str, usual: str | None = None) -> TraitName | Skill:
    fighter = turn.fighter
    skills, barred = known(fighter), restraints.physical_refusal(fighter)
    options = [
        Option(
            id,
            name_of(each),
            fighter.trait(each).text,
            barred if restraints.is_physical(each) else None,
        )
        for id, each in skills.items()
    ]
    chip = turn.chip("skill", "Skill")
    return skills[turn.table.option(turn.who, *chip, options, usual, rule=rule)]


def ask_attribute(turn: Declaration, skill: TraitName | Skill) -> Attribute:
    """A skill that the rules do not list is asked about, and the answer is remembered."""
    id = name_of(skill).casefold()
    if id in LINKS:
        return LINKS[id]
    options = [Option(each, each.capitalize()) for each in ATTRIBUTES]
    chosen = turn.table.option(
        turn.who,
        f"linked-to:{id}",
        f"{name_of(skill)} is linked to",
        options,
        None,
        remember=True,
        rule="SA-2",
    )
    return next(each for each in ATTRIBUTES if each == chosen)
