"""`make reader`: trains the English reader's adapter again from its sentences."""

from offhook.domain.shared import SHARED
from offhook.understanding.reader.model import ADAPTER
from offhook_server.lines.readers import encoder_folder

if __name__ == "__main__":
    from offhook.learning.reader.training import train_adapter

    adapter = SHARED / "en" / ADAPTER
    train_adapter(encoder_folder(), adapter.with_name("sentences"), adapter, print)
