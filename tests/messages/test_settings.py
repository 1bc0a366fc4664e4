"""messages.yaml, and the commands that read it."""

import pytest

from offhook.errors import OffhookError
from offhook_server.diagnosis.setup import examine_lines
from offhook_server.messages.settings import read_settings
from tests.support.barbers import barbers
from tests.support.post import posted
from tests.support.server import offhook_here


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("text: $UNSET_SERVICE", "1: text: the variable UNSET_SERVICE is not set"),
        ("text: json://hidden@127.0.0.1", "put {to} where"),
        ("email: smtp://hidden@127.0.0.1/{to}", "no address that Apprise can use"),
        ("alerts:\n- $OWNER\n- json://hidden@127.0.0.1/{to}", "3: alerts: put your own"),
        ("alerts: json://hidden@127.0.0.1 json://127.0.0.1", "give one address"),
        ("alert: $OWNER", "did you mean `alerts`"),
        ("per_day: 5", "belongs elsewhere"),
        ("limits: {per_day: 0}", "limits.per_day"),
        ("reminder: the day before", "give a length of time"),
        ("reminder: 24", "minutes, hours or days"),
        ("reminder: 1 year", "at most"),
        ("countries: [UK]", "`UK` is no country's code"),
        ("wording: {confirm: Hi}", "did you mean `confirmed`"),
        ("wording: {reminder: 'Hi {name}'}", "no message can hold `name`"),
        ("wording: {reminder: 'Hi {member}'}", "no message can hold `member`"),
    ],
)
def test_a_mistake_is_named_without_any_address(tmp_path, site, text, cause):
    domain = barbers(tmp_path)
    (tmp_path / "barbers/messages.yaml").write_text(text)
    with pytest.raises(OffhookError) as raised:
        read_settings(domain)
    assert cause in str(raised.value) and "hidden@" not in str(raised.value)


def test_an_edit_counts_at_once_unless_it_is_broken(shop, caplog):
    line = shop("reminder: none")
    for at, text in enumerate(("txet: $TEXTS", "# text: $TEXTS")):
        line.file.write_text(text)
        line.book(time=f"1{at}:00", phone=f"412555014{at}")
    assert line.listed() == ["confirmed waiting"] and "keeps its earlier settings" in caplog.text


def test_the_command_tries_each_service_and_lists_what_was_sent(shop, box, tmp_path):
    line = shop("email: $MAIL")

    def run(*words):
        done = offhook_here(tmp_path, "messages", line.file.parent, *words, check=False)
        return done.stdout + done.stderr

    for whom in ("(412) 555-0147", "ann@example.com", "alerts"):
        assert "Sent by" in run("--try", whom)
    assert [len(posted(line.site, at)) for at in ("/hidden", "/owner")] == [1, 1] and box.mails
    assert "not in `countries`" in run("--try", "+447400123456")
    line.site.status = 401
    assert "401" in run("--try", "alerts")
    line.book()
    assert "waiting   reminder   text" in run() and "555" not in run()


def test_check_and_doctor_read_the_settings(shop, tmp_path):
    line = shop()
    (finding,) = examine_lines([str(line.file.parent)])
    assert finding.detail == "barbers: text by JSON to numbers in US, alerts 1 by JSON"
    line.file.write_text("countries: UK")
    (finding,) = examine_lines([str(line.file.parent)])
    done = offhook_here(tmp_path, "check", line.file.parent, check=False)
    assert finding.verdict == "FAILED" and "messages.yaml:1: countries" in done.stdout
    assert not line.site.requests
