"""What came of a call, where its commits know better than its record."""

import sqlalchemy as sa

from offhook.turn import CALLBACK_TASK
from offhook_server.store.tables import calls, flags, hand_overs, results

_STORED_AS = ("confirmed", "replaced")
STORED = results.c.status.in_(_STORED_AS)
# The same as an expression, where another index serves better than that on the status.
WENT_THROUGH = (results.c.status + "").in_(_STORED_AS)
NOT_STORED = hand_overs.c.reason.in_(("commit_failed", "commit_refused"))
IS_EMERGENCY = flags.c.reason == "emergency"

_COMMITTED = sa.exists().where(
    results.c.call_id == calls.c.call_id, results.c.task != CALLBACK_TASK
)
_BOOKED = _COMMITTED.where(WENT_THROUGH)
_HANDED_OVER = sa.exists().where(hand_overs.c.call_id == calls.c.call_id)
_UNDECIDED = ("failed", "abandoned")

# A hook may say yes long after the call, or just as its record is written. So it is read each time.
OUTCOME = sa.case(
    (calls.c.outcome.not_in(_UNDECIDED), calls.c.outcome),
    (_BOOKED, "result"),
    else_=calls.c.outcome,
)

# For a call whose server died before it could say.
OUTCOME_IF_LOST = sa.case(
    (_BOOKED, "result"),
    (_COMMITTED | _HANDED_OVER.where(NOT_STORED), "failed"),
    (_HANDED_OVER, "hand_over"),
    (sa.exists().where(flags.c.call_id == calls.c.call_id, IS_EMERGENCY), "emergency"),
    else_="abandoned",
)


def has_outcome(outcome: str) -> sa.ColumnElement[bool]:
    recorded = (outcome, *_UNDECIDED) if outcome == "result" else (outcome,)
    return calls.c.outcome.in_(recorded) & OUTCOME.in_([outcome])
