import re

from enfilade.web.games import api as games
from enfilade.web.playtests import api as playtests
from enfilade.web.questions.tools import TOOLS


def test_openapi_has_every_question_with_its_fields(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {f"/api/{name}/{each}" for name in TOOLS for each in TOOLS[name].about} <= set(paths)
    parameters = {each["name"]: each for each in paths["/api/odds/fire"]["get"]["parameters"]}
    assert parameters["hit_on"]["schema"]["maximum"] == 6
    assert parameters["cover"]["description"] == "The target is in cover."


def test_openapi_has_every_address_of_games_and_playtests(client):
    paths = client.get("/openapi.json").json()["paths"]
    for route in (*(each.route for each in games.ENDPOINTS), *playtests.ROUTES):
        assert {method.lower() for method in route.methods - {"HEAD"}} <= set(
            paths[route.path_format]
        )


def test_a_game_answers_with_the_keys_that_openapi_gives(client):
    api = client.get("/openapi.json").json()

    def keys(path, method, response):
        reply = api["paths"][path][method]["responses"][str(response.status_code)]
        name = reply["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        return api["components"]["schemas"][name]["properties"].keys()

    started = client.post("/api/games", json={"scenario": "tutorial"})
    assert started.json().keys() == keys("/api/games", "post", started)
    scene = client.get(f"/api/games/{started.json()['key']}")
    assert scene.json().keys() == keys("/api/games/{key}", "get", scene)


def test_every_type_that_is_named_is_described(client):
    named = set(re.findall(r"#/components/schemas/([\w.]+)", client.get("/openapi.json").text))
    page = client.get("/docs").text
    assert "Game.Board" in named
    assert named <= set(re.findall(r'id="type-([\w.]+)"', page))
    assert "POST /api/games/{key}/act" in page
