"""Call records that are made up, and written as a call's would be."""

import secrets

import numpy as np

from offhook.acts import Hypothesis
from offhook.call.journal import JournalEntry
from offhook.records.turn_record import TurnRecord
from offhook_server.store.origin import Origin


def turn(text, confidence=0.9, audio=False, **fields):
    nbest = (Hypothesis(text),)
    fields = {"question": "request date", "medium": "speech", "times_ms": {"reply": 300}} | fields
    return {"first_pass": nbest, "nbest": nbest, "confidence": confidence, **fields}, audio


def stored_call(records, *turns, domain="flights", outcome="result", caller=None):
    """Its id. With no outcome it is still going on."""
    origin = Origin(secrets.token_hex(8), domain, caller)
    sheet = records.scribe.begin(origin)
    for number, (fields, audio) in enumerate(turns, 1):
        sound = (np.sin(np.arange(8000, dtype=np.float32) / 9) / 3,) * audio
        records.scribe.add(
            sheet, JournalEntry(TurnRecord(number=number, at_s=number, **fields), sound)
        )
    if outcome:
        records.scribe.end(sheet, outcome, "hangup")
    records.scribe.flush()
    return origin.call_id
