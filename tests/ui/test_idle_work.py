from tracker.ui.idle_work import IdleWork


def test_work_is_done_in_turn_and_dropped_on_a_restart(qtbot, qapp):
    done = []

    def work():
        for step in "abc":
            done.append(step)
            yield

    working = IdleWork(qapp, work, pause_ms=0, slice_ms=-1)
    working.restart()
    while not done:
        qapp.processEvents()
    begun = list(done)
    working.restart()
    qtbot.waitUntil(lambda: not working.is_busy)
    assert len(begun) < 3
    assert done == [*begun, "a", "b", "c"]
