import logging

from bot.admin.logs import Redacting


def test_credentials_are_blanked_in_messages_and_tracebacks():
    error = OSError("POST /api/interactions/12/aW50.ZX-Jh/callback, then /webhooks/34/c2Vjb25k?wait=1")
    message = "token-of-the-bot at postgresql://dgbot:pw@db/dgbot"
    record = logging.LogRecord("bot", logging.ERROR, "", 0, message, (), (OSError, error, None))
    text = Redacting("token-of-the-bot", None).format(record)
    assert "*** at postgresql://dgbot:***@db/dgbot" in text
    assert "/interactions/12/***/callback, then /webhooks/34/***?wait=1" in text
