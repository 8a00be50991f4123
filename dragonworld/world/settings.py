"""Settings for accounts and pages. The project's settings import all of them."""

AUTH_USER_MODEL = "world.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_USERNAME_VALIDATORS = "dragonworld.world.models.accounts.USERNAME_VALIDATORS"

FORM_RENDERER = "dragonworld.world.forms.renderer.Renderer"
CONTEXT_PROCESSORS = ["dragonworld.world.context.frame"]
WORLD_MIDDLEWARE = ["dragonworld.world.middleware.RefusalMiddleware"]
