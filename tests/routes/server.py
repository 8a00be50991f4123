from tests.routes.table import Route

ROUTES = [Route("healthz", visitor=200, other=200, owner=200, gm=200)]
