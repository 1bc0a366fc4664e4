from offhook.languages import language_for

ENGLISH = language_for("en")
