from tracker.engine.state.abilities import AbilitySheet, Bonus, Feature, Switch
from tracker.engine.state.features import indexed, of_sheet

GIFT = Feature(
    name="Gift", bonuses=[Bonus(stat="blow")], switches=[Switch(switch="fly", from_level=2)]
)


def test_a_clause_holds_only_from_its_level():
    assert [list(indexed([GIFT.change(level=n)])) for n in (1, 2)] == [["blow"], ["blow", "fly"]]


def test_rows_that_a_sheet_names_by_key_are_among_its_features():
    class Sheet(AbilitySheet):
        def keyed_features(self):
            return [GIFT]

    own = Feature(name="Own")
    assert of_sheet(Sheet(features=[own])) == [GIFT, own]
