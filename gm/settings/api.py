"""Django REST Framework and its schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "gm.api.authentication.Bearer",
        "gm.api.authentication.Session",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["gm.api.authentication.Allowed"],
    "DEFAULT_PARSER_CLASSES": ["gm.api.parsers.ShallowJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_THROTTLE_CLASSES": ["gm.web.throttling.UsualRate"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "gm.api.errors.handle",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Death Note GM",
    "VERSION": "1",
    "DESCRIPTION": (
        "All that a player or a GM can do in a game. Make a token under **API tokens** at the foot of any "
        "page, and send it as `Authorization: Bearer TOKEN`. Replies may gain keys."
    ),
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": ["gm.api.schema.add_the_games_shapes"],
}
