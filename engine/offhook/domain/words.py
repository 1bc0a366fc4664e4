"""English spelling, for programs outside the engine. The engine asks `domain.language`."""

from offhook.languages import DEFAULT_TAG, language_for

words = language_for(DEFAULT_TAG).words
spoken = language_for(DEFAULT_TAG).spoken
