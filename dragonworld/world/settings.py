"""Settings for accounts, Discord and pages. The project's settings import all of them."""

import os

from dragonworld.server import config

AUTH_USER_MODEL = "world.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a fight can take weeks

ACCOUNT_ADAPTER = "dragonworld.world.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "dragonworld.world.forms.entrance.SignInForm",
    "signup": "dragonworld.world.forms.entrance.SignUpForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "dragonworld.world.models.accounts.USERNAME_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "none"  # an address is added later, and confirmed by `services.mailboxes`
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_RATE_LIMITS = {
    "login": "30/m/ip",
    "login_failed": "30/10m/ip,10/10m/key",
    "signup": "20/m/ip,60/h/ip",
}

# The host's to set, and empty in tests. Nothing that a user types can change it.
DISCORD_API = os.environ.get("DISCORD_API", "https://discord.com/api/v10")
DISCORD_TIMEOUT = 10
_DISCORD_KEYS = {
    "client_id": config.text("DISCORD_CLIENT_ID"),
    "secret": config.text("DISCORD_CLIENT_SECRET"),
}
DISCORD_SIGN_IN = all(_DISCORD_KEYS.values())
SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": _DISCORD_KEYS, "SCOPE": ["identify"]}}
SOCIALACCOUNT_ADAPTER = "dragonworld.world.adapters.DiscordAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # people choose the name that they play under
SOCIALACCOUNT_FORMS = {"signup": "dragonworld.world.forms.entrance.DiscordSignUpForm"}

FORM_RENDERER = "dragonworld.world.forms.renderer.Renderer"
CONTEXT_PROCESSORS = ["dragonworld.world.context.frame"]
WORLD_MIDDLEWARE = ["dragonworld.world.middleware.RefusalMiddleware"]
