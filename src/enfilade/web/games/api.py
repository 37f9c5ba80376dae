"""The JSON that the table's page speaks. A seat's key in the address is its whole authority.

The handlers' docstrings are their descriptions in openapi.json.
"""

from starlette.responses import Response

from enfilade.bots import BOTS
from enfilade.game import Game, Match, dumps, loads
from enfilade.inputs.errors import InputError, about
from enfilade.inputs.names import choose
from enfilade.web.core.responses import download, file_name
from enfilade.web.core.scenarios import check_size, scenario_from
from enfilade.web.games import messages
from enfilade.web.games.endpoints import Call, Endpoint
from enfilade.web.games.hosting.chess_clock import ChessClockFace
from enfilade.web.games.hosting.ownership import ONE_DEVICE, PLAYER
from enfilade.web.games.planning import corrections, drafts, gestures, platoons
from enfilade.web.games.planning.hints import hint_of
from enfilade.web.games.planning.offers import Offer, offer
from enfilade.web.games.planning.selection import Selection, selection_of
from enfilade.web.games.showing import replay
from enfilade.web.games.showing.scene import Scene, scene_of

_NEEDS_A_SERVER = "play across two devices needs Enfilade installed on a computer."
_RULED_OTHERWISE = "As saved, though the referee would now rule some of its past otherwise"


def listing(call: Call) -> messages.Games:
    """The seats whose links this browser has opened."""
    return messages.Games(call.registry.listed(call.browser))


def start(call: Call, sent: messages.NewGame) -> messages.Seated:
    """Start a game, under any rules that the address names."""
    visit = call.visit()
    with about("opponent"):
        opponent = choose(sent.opponent, [*BOTS, PLAYER, ONE_DEVICE], "opponent")
        if opponent == PLAYER and call.site.in_browser:
            raise InputError(_NEEDS_A_SERVER)
    scenario = scenario_from(sent.scenario, sent.text, visit.rules)
    check_size(scenario, call.site)
    game = Game.start(scenario, visit.rules)
    choices = (visit.choice.title, sent.seat, opponent, call.browser, sent.real_table)
    return _seated(call.registry.start(game, *choices))


def take_in(call: Call) -> messages.Seated:
    """Import the saved game that is the body. An unfinished one goes on with new dice."""
    try:
        record = call.body.decode("utf-8-sig")
    except UnicodeError:
        raise InputError("this is not a saved game, which is JSON text in UTF-8.") from None
    match = loads(record)
    check_size(match.game.scenario, call.site)
    note = replay.check_showable(match)
    rules = _RULED_OTHERWISE if note else "As saved"
    friend = ONE_DEVICE if call.site.in_browser else PLAYER
    return _seated(call.registry.take_in(match, rules, call.browser, friend))


def lost(call: Call) -> messages.LostSeats:
    """For a browser on the computer that runs the app: its player's seats in other browsers."""
    seats = call.registry.recoverable(call.browser).items()
    return messages.LostSeats([messages.LostSeat(n, each.seat, each.summary) for n, each in seats])


def recover(call: Call, sent: messages.Recovery) -> messages.Seated:
    """Take back one of those seats."""
    return _seated(call.registry.recover(sent.game, call.browser))


def _seated(key: str) -> messages.Seated:
    return messages.Seated(key, f"/play/{key}")


def delete(call: Call, key: str, sent: messages.Deletion) -> None:
    """Delete a game. If a friend has the other seat, concede, and leave him his copy."""
    call.registry.delete(key, sent.concede)


def invite(call: Call, key: str) -> messages.Invitation:
    """Empty the other seat and offer it anew. This is refused once a friend has set up in it."""
    with call.changing(key) as (game, seat):
        game.invite_again(seat)
        return messages.Invitation(f"/play/join/{game.knowledge(seat).invitation}")


def scene(call: Call, key: str, sent: messages.Waiting) -> Scene | None:
    """How the game stands. Given a revision, it waits a moment for a later one."""
    live, seat = call.seat(key)
    news = live.wait(seat, sent.revision, call.patience)
    return scene_of(call.knowledge(key), sent.log_from) if news else None


def act(call: Call, key: str, sent: messages.Decision) -> Scene:
    """Take an action. To concede needs no fresh revision."""
    with call.changing(key) as (game, seat):
        game.act(seat, sent.stamp, sent.action)
    return scene_of(call.knowledge(key), sent.log_from)


def undo(call: Call, key: str, sent: messages.Submission) -> Scene:
    """Take back the last action, if nothing was learnt from it."""
    with call.changing(key) as (game, seat):
        game.undo(seat, sent.stamp)
    call.seat(key)[0].computer.forget(seat)
    return scene_of(call.knowledge(key), sent.log_from)


def hold(call: Call, key: str, sent: messages.HoldRequest) -> Scene:
    """Hold fire for the rest of a move, a group's move or the initiative."""
    with call.changing(key) as (game, seat):
        game.hold_fire(seat, sent.stamp, sent.span)
    return scene_of(call.knowledge(key), sent.log_from)


def computer(call: Call, key: str, sent: messages.Submission) -> Scene:
    """Let the computer take its next step."""
    live, seat = call.seat(key)
    live.let_computer_play(seat, sent.revision)
    return scene_of(call.knowledge(key), sent.log_from)


def orders(call: Call, key: str, sent: messages.Orders) -> Scene:
    """Give standing orders for reactive fire."""
    with call.changing(key) as (game, seat):
        game.give_orders(seat, sent.orders, sent.resume)
    return scene_of(call.knowledge(key), sent.log_from)


def throw(call: Call, key: str, sent: messages.RealFaces) -> Scene:
    """On a real table, give the faces of the throw that the scene asks for."""
    with call.changing(key) as (game, seat):
        game.throw(seat, sent.stamp, sent.faces if sent.hits is None else sent.hits)
    return scene_of(call.knowledge(key), sent.log_from)


def dispute(call: Call, key: str, sent: messages.Objection) -> Scene:
    """Stop a shot before its dice are thrown, since the real table says otherwise."""
    with call.changing(key) as (game, seat):
        game.dispute(seat, sent.stamp, sent.dispute)
    return scene_of(call.knowledge(key), sent.log_from)


def table(call: Call, key: str, sent: messages.TableChoices) -> Scene:
    """Choose who throws on a real table, or say that the figures have been moved."""
    with call.changing(key) as (game, seat):
        game.set_table(seat, sent.dice, sent.carried_out)
    return scene_of(call.knowledge(key), sent.log_from)


def correct(call: Call, key: str, sent: gestures.Gesture) -> corrections.Corrections:
    """The corrections that fit a stand, alone or with a point or another stand."""
    return corrections.corrections(call.knowledge(key).view, sent)


def platoon(call: Call, key: str, sent: platoons.PlatoonGesture) -> platoons.PlatoonMove:
    """The features that a platoon reaches, and its next move into one."""
    return platoons.platoon_move(call.knowledge(key).view, sent)


def chess_clock(call: Call, key: str, sent: messages.Pausing) -> ChessClockFace:
    """Read or pause the chess clock. It runs only while it is read every few seconds."""
    with call.changing(key) as (game, _):
        if sent.pause is not None:
            game.pause(sent.pause)
        return game.chess_clock()


def draft(call: Call, key: str, sent: messages.Arrangement) -> drafts.SetUpDraft:
    """The table as a set-up would leave it. The set-up is kept until the next."""
    known = call.knowledge(key)
    wanted = sent.action or (None if sent.fresh else known.draft)
    drafted = drafts.draft(known.view, wanted, sent.stand, call.site.luck)
    with call.changing(key) as (game, seat):
        game.keep_draft(seat, drafted.action)
    return drafted


def select(call: Call, key: str, sent: gestures.Gesture) -> Selection:
    """What a stand sees, whom it may shoot, and what else it may do."""
    return selection_of(call.knowledge(key).view, sent.stands)


def plan(call: Call, key: str, sent: gestures.Gesture) -> gestures.Offers:
    """The actions that fit some stands and a point or an enemy. Slow odds are left pending."""
    known = call.knowledge(key)
    return gestures.plan(known.view, sent, known.orders)


def odds(call: Call, key: str, sent: messages.Proposal) -> Offer:
    """One action, with its odds."""
    view = call.knowledge(key).view
    with call.site.workers.repeatable():
        return offer(view, sent.action, in_full=not sent.quick)


def hint(call: Call, key: str, sent: messages.Weighing) -> Offer:
    """What the strongest bot would do, knowing only what this seat knows."""
    live, seat = call.seat(key)
    return hint_of(*live.hint(seat), in_full=not sent.quick)


def record(call: Call, key: str) -> Response:
    """The saved game, once it is over."""
    match = _finished(call, key)
    name = file_name(match.game.scenario.title, suffix="json")
    return download(dumps(match), name, "application/json")


def story(call: Call, key: str) -> messages.Story:
    """The whole log, once the game is over."""
    match = _finished(call, key)
    return messages.Story(replay.story(match, call.seat(key)[1]), match.check())


def frame(call: Call, key: str, number: int) -> replay.Frame:
    """The table at one frame of the replay, counted from 0, with everything revealed."""
    return replay.frame(_finished(call, key), call.seat(key)[1], number)


def _finished(call: Call, key: str) -> Match:
    with call.reading(key) as (game, _):
        return game.finished()


ENDPOINTS = [
    Endpoint("GET", "/api/games", listing),
    Endpoint("POST", "/api/games", start, 201),
    Endpoint("POST", "/api/games/import", take_in, 201),
    Endpoint("GET", "/api/games/lost", lost),
    Endpoint("POST", "/api/games/lost", recover),
    Endpoint("GET", "/api/games/{key}", scene),
    Endpoint("DELETE", "/api/games/{key}", delete),
    Endpoint("POST", "/api/games/{key}/invite", invite),
    Endpoint("POST", "/api/games/{key}/act", act),
    Endpoint("POST", "/api/games/{key}/undo", undo),
    Endpoint("POST", "/api/games/{key}/hold", hold),
    Endpoint("POST", "/api/games/{key}/computer", computer),
    Endpoint("POST", "/api/games/{key}/orders", orders),
    Endpoint("POST", "/api/games/{key}/throw", throw),
    Endpoint("POST", "/api/games/{key}/dispute", dispute),
    Endpoint("POST", "/api/games/{key}/table", table),
    Endpoint("POST", "/api/games/{key}/correct", correct),
    Endpoint("POST", "/api/games/{key}/platoon", platoon),
    Endpoint("POST", "/api/games/{key}/chess-clock", chess_clock),
    Endpoint("POST", "/api/games/{key}/draft", draft),
    Endpoint("POST", "/api/games/{key}/select", select),
    Endpoint("POST", "/api/games/{key}/plan", plan),
    Endpoint("POST", "/api/games/{key}/odds", odds),
    Endpoint("GET", "/api/games/{key}/hint", hint),
    Endpoint("GET", "/api/games/{key}/record", record),
    Endpoint("GET", "/api/games/{key}/replay", story),
    Endpoint("GET", "/api/games/{key}/replay/{number:int}", frame),
]
