"""The lab's pages: asking what a house rule does to a game, and reading the answer."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from tabletop.extend import Refused, Slot, form_sender, service, visitor

from . import experiments
from .answer import answer
from .experiment import Experiments
from .form import LabForm, read_number
from .playing import cpu_minutes
from .plots import as_fragment
from .report import method

pages = Blueprint("lab", __name__, template_folder="templates")

_GAMES_A_PAGE = 100


@pages.get("/lab")
def lab() -> str:
    own = experiments.own(service(), visitor())
    return render_template("lab/front.html", registry=service().registry, own=own)


@pages.route("/games/<id>/lab", methods=["GET", "POST"])
def new_experiment(id: str) -> ResponseReturnValue:
    is_sent = request.method == "POST"
    form = LabForm(service().registry, g.ruleset, request.form if is_sent else request.args)
    refusal = None
    if not is_sent:
        visitor()  # Without the cookie, a double tap would come from two visitors.
    else:
        typed = urlencode([each for each in request.form.items(multi=True) if each[0] != "key"])
        try:
            return _go_to(experiments.start(service(), form_sender(), form.question(), typed))
        except Refused as error:
            refusal = error
    page = render_template("lab/new.html", form=form, refusal=refusal)
    return page, refusal.status if refusal else 200


@pages.get("/lab/<id>")
def experiment(id: str) -> str:
    return render_template("lab/experiment.html", **_context(id))


@pages.get("/lab/<id>/progress")
def experiment_progress(id: str) -> str:
    return render_template("lab/results.html", **_context(id))


@pages.get("/lab/<id>/report.json")
def experiment_json(id: str) -> Response:
    from .formats import as_json  # It brings a library for terminals, which few servers need.

    if (report := service().logs(Experiments).load(id).report) is None:
        raise Refused("not-now", "Too few games have ended for a report.")
    return Response(as_json(report), content_type="application/json")


@pages.get("/lab/<id>/games")
def experiment_games(id: str) -> str:
    found = service().logs(Experiments).load(id)
    first = max(request.args.get("from", 0, type=int), 0)
    indexes = sorted(index for index, game in found.played.items() if index >= first and game.moves)
    return render_template(
        "lab/games.html",
        id=id,
        contest=found.contest,
        games=[found.played[index] for index in indexes[:_GAMES_A_PAGE]],
        next=next(iter(indexes[_GAMES_A_PAGE:]), None),
    )


@pages.post("/lab/<id>/games/<int:index>")
def replay_game(id: str, index: int) -> ResponseReturnValue:
    table = experiments.replay(service(), visitor(), id, index)
    start = next(each.version for each in service().tables.load(table).tables if each.has_started)
    return redirect(url_for("pages.table_page", id=table, at=start), 303)


@pages.post("/lab/<id>/cancel")
def cancel_experiment(id: str) -> ResponseReturnValue:
    experiments.cancel(service(), visitor(), id)
    return _go_to(id)


@pages.post("/lab/<id>/train")
def train(id: str) -> ResponseReturnValue:
    variant = read_number("variant", "The variant", request.form)
    minutes = read_number("minutes", "Minutes", request.form)
    experiments.train(service(), visitor(), id, int(variant), minutes)
    return _go_to(id)


@pages.post("/lab/<id>/stop-training")
def stop_training(id: str) -> ResponseReturnValue:
    experiments.stop_training(service(), visitor(), id)
    return _go_to(id)


def _context(id: str) -> dict[str, Any]:
    found, browser = service().logs(Experiments).load(id), visitor()
    contest, report = found.contest, found.report
    return {
        "id": id,
        "experiment": found,
        "contest": contest,
        "method": method(contest, len(found.played) if contest.is_search else contest.rounds),
        "cpu_minutes": cpu_minutes(found.played),
        "report": report,
        "answer": report and answer(report),
        "fragment": report and as_fragment(report),
        "may_cancel": experiments.may_cancel(browser, found),
        "may_train": browser.require_person().is_admin,
        "most_minutes": experiments.MAX_TRAINING_MINUTES,
        "now": service().now(),
    }


def _go_to(id: str) -> ResponseReturnValue:
    return redirect(url_for("lab.experiment", id=id), 303)


def _link_to_form(values: Mapping[str, Any]) -> str:
    address = url_for("lab.new_experiment", id=values["ruleset"].id)
    return Markup('<a href="{}">Lab</a>').format(address)


def _link_to_report(values: Mapping[str, Any]) -> str:
    id = values["table"].tags.get(experiments.TAG)
    link = Markup('<p><a href="{}">Back to the experiment’s report</a></p>')
    return link.format(url_for("lab.experiment", id=id)) if id else ""


SLOTS = [Slot("front-game", _link_to_form), Slot("table-about", _link_to_report)]
