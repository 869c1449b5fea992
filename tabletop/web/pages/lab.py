"""The lab's pages: asking what a house rule does to a game, and reading the answer."""

from typing import Any
from urllib.parse import urlencode

from flask import Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from ...lab.experiment import Experiment
from ...lab.formats import as_json
from ...lab.page import STYLESHEET, as_fragment
from ...lab.report import FEWEST_ROUNDS, Report, method, whole_rounds
from ...service.lab import experiments
from ...service.lab.kind import ExperimentKind
from ...tables.refusals import Refused
from ..context import service
from .blueprint import pages, ruleset_called
from .fields import read_number
from .lab_form import GAMES, SECONDS, LabForm
from .visitor import form_sender, visitor

_GAMES_A_PAGE = 100


@pages.get("/lab")
def lab() -> str:
    own = experiments.own(service(), visitor())
    return render_template("lab/front.html", registry=service().registry, own=own)


@pages.route("/games/<id>/lab", methods=["GET", "POST"])
def new_experiment(id: str) -> ResponseReturnValue:
    is_sent = request.method == "POST"
    form = LabForm(
        service().registry, ruleset_called(id), request.form if is_sent else request.args
    )
    refusal = None
    if not is_sent:
        visitor()  # Without the cookie, a double tap would come from two visitors.
    else:
        typed = urlencode([each for each in request.form.items(multi=True) if each[0] != "key"])
        try:
            return _go_to(experiments.start(service(), form_sender(), form.question(), typed))
        except Refused as error:
            refusal = error
    page = render_template("lab/new.html", form=form, games=GAMES, seconds=SECONDS, refusal=refusal)
    return page, refusal.status if refusal else 200


@pages.get("/lab/<id>")
def experiment(id: str) -> str:
    return render_template("lab/experiment.html", **_context(id))


@pages.get("/lab/<id>/progress")
def experiment_progress(id: str) -> str:
    return render_template("lab/results.html", **_context(id))


@pages.get("/lab/<id>/report.json")
def experiment_json(id: str) -> Response:
    if (report := _report(service().logs(ExperimentKind).load(id))) is None:
        raise Refused("not-now", "Too few games have ended for a report.")
    return Response(as_json(report), content_type="application/json")


@pages.get("/lab/<id>/games")
def experiment_games(id: str) -> str:
    found = service().logs(ExperimentKind).load(id)
    first = max(request.args.get("from", 0, type=int), 0)
    indexes = [index for index in sorted(found.ended) if index >= first]
    return render_template(
        "lab/games.html",
        id=id,
        contest=found.contest,
        games={index: found.ended[index] for index in indexes[:_GAMES_A_PAGE]},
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
    variant = read_number(request.form.get("variant", ""), "The variant", "variant")
    minutes = read_number(request.form.get("minutes", ""), "Minutes", "minutes")
    experiments.train(service(), visitor(), id, int(variant), minutes)
    return _go_to(id)


@pages.post("/lab/<id>/stop-training")
def stop_training(id: str) -> ResponseReturnValue:
    experiments.stop_training(service(), visitor(), id)
    return _go_to(id)


@pages.get("/lab/report.css")
def report_stylesheet() -> Response:
    return send_file(STYLESHEET)


def _context(id: str) -> dict[str, Any]:
    found, browser = service().logs(ExperimentKind).load(id), visitor()
    report = _report(found)
    return {
        "id": id,
        "experiment": found,
        "contest": found.contest,
        "method": method(found.contest, found.contest.rounds),
        "report": report,
        "fragment": report and as_fragment(report),
        "may_cancel": experiments.may_cancel(browser, found),
        "may_train": browser.require_person().is_admin,
        "most_minutes": experiments.MAX_TRAINING_MINUTES,
        "now": service().store.now(),
    }


def _report(found: Experiment) -> Report | None:
    has_enough = whole_rounds(found.contest, found.ended) >= FEWEST_ROUNDS
    return Report(found.contest, found.ended) if has_enough else None


def _go_to(id: str) -> ResponseReturnValue:
    return redirect(url_for("pages.experiment", id=id), 303)
