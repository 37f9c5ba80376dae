"""The web app and its JSON API. Pages are drawn here, so no rule is written in JavaScript."""
