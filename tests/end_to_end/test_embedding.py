"""The engine as somebody who embeds it meets it: through the names that `offhook` exports."""

import ast
import shutil
import subprocess
import sys
from collections import deque
from datetime import datetime
from importlib import import_module
from pathlib import Path

import offhook
from offhook import Answer, Call, Committed, Conversation, Done, Text, Tick, Trained, outputs

NOW = datetime(2030, 3, 4, 9)
TICKETS = Path(__file__).parents[1] / "formats" / "trained-1.tar.xz"


def test_a_typed_call_needs_only_the_exported_names(tmp_path):
    shutil.unpack_archive(TICKETS, tmp_path, filter="data")
    conversation, call, results = Conversation(Trained.load(tmp_path)), Call(), []
    for given in (Tick(), Text("ticket twelve"), Text("yes")):
        inputs = deque([given])
        while inputs:
            for output in call.handle(inputs.popleft(), now_ms=0):
                match output:
                    case outputs.Greet():
                        inputs.append(Done(output, conversation.start(NOW, seed=0)))
                    case outputs.Respond(state, said):
                        turn = conversation.respond(state, said, NOW)
                        while turn.query:
                            turn = conversation.respond(turn.state, Answer(), NOW)
                        inputs.append(Done(output, turn))
                    case outputs.Store():
                        inputs.append(Done(output, Committed("1234")))
                    case outputs.Result(commit, reference):
                        results.append((commit.slots, reference))
    assert results == [({"ticket": "12"}, "1234")]


def test_each_name_is_what_a_type_checker_is_told():
    declared = {
        alias.name: node.module
        for node in ast.walk(ast.parse(Path(offhook.__file__).read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("offhook.")
        for alias in node.names
    }
    assert declared.keys() == set(offhook.__all__)
    for name, module in declared.items():
        assert getattr(offhook, name) is getattr(import_module(module), name)
    assert not hasattr(offhook, "Draft")


def test_importing_the_package_loads_none_of_it():
    code = "import sys, offhook; print(*(m for m in sys.modules if m.startswith('offhook.')))"
    assert not subprocess.check_output([sys.executable, "-c", code]).strip()
