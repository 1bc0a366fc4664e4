"""Who may call."""

from ipaddress import ip_network

import pytest

from offhook_server.sip import guard, wire
from offhook_server.sip.guard import CallerGuard
from tests.support.sip_line import sip_line
from tests.support.sip_phone import digest

PASSWORD = "open sesame"
HERE, ELSEWHERE = (ip_network("127.0.0.1"),), (ip_network("192.0.2.0/24"),)


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ({"allowed": HERE}, 200),
        ({"allowed": HERE, "password": PASSWORD}, 200),
        ({"allowed": ELSEWHERE}, 403),
        ({"allowed": ELSEWHERE, "password": PASSWORD}, 401),
    ],
)
async def test_allowed_networks_need_no_password_and_others_do(settings, status):
    async with sip_line(**settings) as line:
        phone = line.phone()
        answers = [await phone.ask("OPTIONS"), await phone.ask("REGISTER"), await phone.invite()]
        assert [answer.kind for answer in answers] == [status] * 3


async def test_the_password_opens_one_call_and_a_recording_of_it_opens_none(caplog):
    async with sip_line(password=PASSWORD) as line:
        phone, eavesdropper = line.phone(), line.phone()
        challenge = (await phone.invite())["WWW-Authenticate"]
        wrong = {"Authorization": digest(challenge, "INVITE", phone.uri, "guess")}
        assert (await phone.invite(wrong)).kind == 403

        proof = {"Authorization": digest(challenge, "INVITE", phone.uri, PASSWORD)}
        phone.transmit(phone.send("INVITE", proof, phone.offer).data)
        phone.acknowledge(await phone.expect(200))
        await phone.hear_out()
        assert "stale=true" in (await eavesdropper.invite(proof))["WWW-Authenticate"]

        eavesdropper.headers = phone.headers | {"To": f"<{phone.uri}>;tag=guessed"}
        assert (await eavesdropper.ask("BYE")).kind == 481
        assert (await phone.ask("BYE")).kind == 200
        assert len(line.switchboard.origins) == 1
    assert "wrong password" in caplog.text
    assert PASSWORD not in caplog.text


class Door:
    def __init__(self):
        self._guard = CallerGuard(PASSWORD, ())

    def knock(self, proof="", host="10.0.0.1", now_s=0):
        headers = [("Via", "SIP/2.0/UDP a"), ("From", "a"), ("To", "b"), ("Call-ID", "c")]
        headers += [("CSeq", "1 INVITE"), ("Authorization", proof)]
        return self._guard.check(
            wire.parse(wire.write("INVITE sip:b SIP/2.0", headers)), host, now_s
        )

    def proof(self, password=PASSWORD, now_s=0):
        self.challenge = self.knock(now_s=now_s).headers[0][1]
        return digest(self.challenge, "INVITE", "sip:b", password)


def test_a_nonce_is_good_for_one_address_a_while_and_rising_counts():
    door = Door()
    proof = door.proof()
    assert door.knock(proof, host="10.0.0.2").status == 401
    assert door.knock(proof, now_s=guard.NONCE_LIFE_S + 1).status == 401
    assert door.knock(proof) is None
    assert door.knock(proof.replace("nc=00000001", "nc=00000002")).status == 403
    assert door.knock(proof.replace("qop=auth, ", "")).status == 403
    assert door.knock(digest(door.challenge, "INVITE", "sip:b", PASSWORD, count=2)) is None
    assert door.knock(proof).status == 401


def test_a_nonce_that_had_to_be_forgotten_cannot_be_used_again(monkeypatch):
    monkeypatch.setattr(guard, "MAX_KEPT", 2)
    door = Door()
    proofs = [door.proof(now_s=n) for n in range(4)]
    assert [door.knock(proof, now_s=5) for proof in proofs] == [None] * 4
    assert [door.knock(proof, now_s=5).status for proof in proofs] == [401] * 4


def test_guessing_locks_that_address_out_for_a_while():
    door = Door()
    right, wrong = door.proof(), door.proof("guess")
    for _ in range(guard.MAX_GUESSES):
        door.knock(wrong)
    assert "too many" in door.knock(right).why
    assert door.knock(host="10.0.0.2").status == 401
    assert door.knock(right, now_s=guard.LOCK_OUT_S + 1) is None
