from datetime import datetime
from types import SimpleNamespace

import numpy as np
import soundfile

from offhook.acts import Hypothesis
from offhook.conversation.conversation import Conversation
from offhook.records.corpus import CorpusCall
from offhook.turn import Said
from offhook_server.lines import replaying
from offhook_server.lines.cache import open_domain
from offhook_server.speech.settings import SpeechSettings

NOW = datetime(2030, 3, 4, 9)


def test_a_recording_is_listened_to_as_a_caller_would_be(tmp_path, monkeypatch):
    trained = open_domain("restaurants")
    line = Conversation(trained)
    said = Said((Hypothesis("I'd like to cancel my reservation"),))
    live = line.respond(line.start(NOW, 0).state, said, NOW).reply.expectation
    assert live.dictation

    told = []

    def listen(expectation):
        told.append(expectation)
        return SimpleNamespace(feed=lambda _: None, hear=tuple)

    monkeypatch.setattr(replaying, "open_recogniser", lambda _: SimpleNamespace(listen=listen))
    soundfile.write(audio := tmp_path / "turn.wav", np.zeros(1600), 16000)
    turn = {"system": {"acts": live.acts}, "heard": {"audio": audio}}
    call = CorpusCall.model_validate({"id": "1", "started": NOW, "turns": [turn]})
    list(replaying.Replayer(trained, SpeechSettings()).replay([call]))
    assert told == [live]
