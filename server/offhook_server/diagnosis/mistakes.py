"""Every mistake in a domain, with its file and line."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

from offhook.authoring import scripts
from offhook.authoring.review import review
from offhook.domain import loading
from offhook.domain.model import Domain
from offhook.domain.phrases import load_phrases
from offhook.domain.yaml_file import Mistakes, YamlFile
from offhook.errors import OffhookError
from offhook_server.diagnosis.calendars import read_calendars
from offhook_server.hooks.domain_hooks import Hooks
from offhook_server.lines.cache import find_domain
from offhook_server.messages.settings import read_settings
from offhook_server.speech.engines import can_hear
from offhook_server.speech.settings import SpeechSettings
from offhook_server.store.bookings.misfits import misfits
from offhook_server.store.copying import readable
from offhook_server.store.database import address_of
from offhook_server.store.records import Records


def find_mistakes(domain: str, database_url: str | None, speech: SpeechSettings) -> list[str]:
    folder = find_domain(domain)
    found = []
    try:
        loaded = loading.load_domain(folder)
        load_phrases(loaded)
        Hooks(loaded)
        # With no spoken check, `--asr auto` keeps to its last choice and fetches nothing.
        hears = can_hear(replace(speech, spoken_check=None))
        file = YamlFile(folder / loading.FILE)
        found = [file.located(*each) for each in review(loaded, datetime.now(), hears)]
        found += (f"{file.path}: {line}" for line in _misfits(loaded, database_url))
        found += (f"{file.path}: {problem}" for _, problem in read_calendars(loaded) if problem)
        if (folder / scripts.FILE).exists():
            scripts.read_scripts(folder / scripts.FILE, loaded)
        read_settings(loaded)
    except Mistakes as error:
        found += error.lines
    except OffhookError as error:
        found.append(str(error))
    return found


def _misfits(domain: Domain, database_url: str | None) -> list[str]:
    address = address_of(database_url)
    if address.get_backend_name() == "sqlite" and not Path(address.database or "").is_file():
        return []
    with readable(address) as url, Records(url) as records:
        return list(misfits(records.ledger, domain))
