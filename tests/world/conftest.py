import pytest

from tests.world.discord import Discord


@pytest.fixture
def discord(settings):
    with Discord() as discord:
        settings.DISCORD_API = discord.url
        yield discord


@pytest.fixture
def mail(db, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    return mailoutbox
