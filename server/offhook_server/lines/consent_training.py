"""`make consent`: fits the head that judges an answer to a read-back, to the present adapter."""

from pydantic import TypeAdapter

from offhook.domain.shared import SHARED
from offhook.languages import language_for
from offhook.learning.reader.consent import train_consent
from offhook.understanding.reader.consent import CONSENT, Consent
from offhook_server.lines.readers import reader_for

if __name__ == "__main__":
    english, saved = language_for("en"), SHARED / "en" / CONSENT
    reader = reader_for(english)
    assert reader
    consent = train_consent(reader, english, saved.with_suffix(""))
    saved.write_bytes(TypeAdapter(Consent).dump_json(consent))
