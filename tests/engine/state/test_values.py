from dataclasses import field

from tracker.engine.values import record


def test_a_record_compares_hashes_and_prints_by_its_fields():
    @record()
    class Blow:
        damage: int
        tip: str = field(default="", compare=False, repr=False)

    @record()
    class Thrust(Blow):
        reach: int = 1

    assert Blow(3, "a") == Blow(3, "b") != Blow(4)
    assert Blow(3) != Thrust(3) != Thrust(3, reach=2)
    assert len({Blow(3, "a"), Blow(3, "b"), Blow(4), Thrust(3), Thrust(3, reach=2)}) == 4
    assert repr(Thrust(3, "a")).endswith("Thrust(damage=3, reach=1)")
