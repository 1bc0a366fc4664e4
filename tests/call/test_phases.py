from offhook.call.phases import TRANSITIONS, Phase


def test_every_phase_can_be_reached():
    reached = {Phase.WAITING}
    for _ in Phase:
        reached |= {after for phase in reached for after in TRANSITIONS[phase].values()}
    assert reached == set(Phase)


def test_leaving_ends_a_call_at_once_unless_a_commit_is_under_way():
    after = {phase: TRANSITIONS[phase]["leave"] for phase in Phase if phase is not Phase.ENDED}
    lingering = {phase for phase in after if after[phase] is not Phase.ENDED}
    assert lingering == {Phase.STORING, Phase.LEAVING}
