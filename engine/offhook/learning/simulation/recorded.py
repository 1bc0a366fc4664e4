"""A policy whose choices are noted, for learning from."""

from offhook.dialogue.policy.summary import Action, Choice, Policy, Summary


class Recorded:
    def __init__(self, policy: Policy) -> None:
        self._policy, self._made = policy, list[Choice]()

    def begin_turn(self) -> list[Choice]:
        """The list fills with the choices that are made from now on."""
        self._made = []
        return self._made

    def choose(self, summary: Summary) -> Action:
        # A turn that had to ask the store is run again, and meets the same choices again.
        choice = next((made for made in self._made if made.summary == summary), None)
        if choice is None:
            taken = summary.actions.index(self._policy.choose(summary))
            self._made.append(choice := Choice(summary, taken))
        return summary.actions[choice.taken]
