"""The advantages that a sheet can have, each in a few words."""

from tracker.games.gurps.model.sheet import Trait

TRAITS: dict[Trait, str] = {
    "Combat Reflexes": "+1 to every defense; +6 to recover from surprise",
    "Trained by a Master": "A master: halves Rapid Strike and repeated parries",
    "Weapon Master": "A master: also more ST-based damage, and cheaper blocks",
    "Gunslinger": "Acc without aiming; Prediction Shots",
    "Ambidexterity": "No off-hand penalty",
    "Danger Sense": "A master with it defends against the rear",
    "High Pain Threshold": "No shock; +3 against knockdown",
    "Indomitable": "+5 in a Contest of Wills",
    "Unfazeable": "+5 in a Contest of Wills",
    "Timed Defense": "A master with it has no −2 against the rear",
    "Dual-Weapon Defense": "A master with it has no −1 against two weapons",
}
LEVELLED = {
    "extra_attack": ("Extra Attack", "One more attack for each level"),
    "esp_talent": ("ESP Talent", "Adds to Precognitive Parry"),
    "combat_sense": ("Combat Sense", "Adds when Waits fire together"),
    "fearlessness": ("Fearlessness", "Adds in a Contest of Wills"),
    "enhanced_dodge": ("Enhanced Dodge", "Adds to Dodge"),
    "enhanced_parry": ("Enhanced Parry", "Adds to Parry"),
    "enhanced_block": ("Enhanced Block", "Adds to Block"),
}
