from tests.routes.table import Route

ROUTES = [
    Route("practice", visitor=200, other=200, owner=200, gm=200),
    Route("practice-lesson", method="post", visitor=302, other=302, owner=302, gm=302),
]
