"""What people do in the lab: start an experiment, cancel it, replay its games, have bots train."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec

from ...lab.experiment import Event, Experiment, Opened, TrainingBegan
from ...rules.errors import SetupError
from ...rules.game import Game
from ...storage.indexes import member_name
from ...tables.refusals import Refused
from .. import access, learning
from ..callers import ID_LENGTH, Caller
from ..core import Service
from . import running
from .kind import ExperimentKind, Summary, own_index
from .planning import Question, plan
from .replays import draft_of

MAX_VARIANTS = 8
MAX_GAMES = 800
"""Over all of an experiment's variants."""
MAX_SECONDS = 1.0
MAX_TRAINING_MINUTES = 120
_LISTED = 20


def start(service: Service, caller: Caller, asked: Question, form: str = "") -> str:
    """The new experiment's id."""
    id, registry = caller.generate_id(service.store, "experiment", ID_LENGTH), service.registry
    if service.store.head(service.logs(ExperimentKind).name(id)):
        return id
    if not 2 <= asked.games <= MAX_GAMES:
        raise Refused("bad-field", f"Ask for 2 to {MAX_GAMES} games.", "games")
    if not 0 < asked.seconds <= MAX_SECONDS:
        raise Refused("bad-field", f"A bot may think for up to {MAX_SECONDS:g} s a turn.", "bots")
    if any(each.is_running for each in own(service, caller)):
        raise Refused("not-now", "You have an experiment running. Cancel it, or let it finish.")

    def learnt(games: Sequence[Game]) -> list[str | None]:
        return [learning.record_of(service, game).digest for game in games]

    service.rates.new_table(caller, MAX_VARIANTS)
    try:
        contest = plan(registry, asked, learnt, MAX_VARIANTS)
    except SetupError as error:
        raise Refused("bad-field", str(error), error.field) from error
    if contest.size > MAX_GAMES:
        detail = f"That is {contest.size:,} games over all the variants. The limit is {MAX_GAMES}."
        raise Refused("bad-field", detail, "games")
    owner = caller.require_person().id
    service.rates.experiment(caller, owner)
    for variant in contest.variants:
        service.keep_editions(registry.game(variant.setup))
    service.logs(ExperimentKind).begin(id, Opened(owner, contest, form))
    return id


def own(service: Service, caller: Caller) -> list[Summary]:
    """The caller's latest experiments, newest first."""
    person = caller.require_person()
    pages = (
        service.store.page(own_index(id), None, _LISTED) for id in (person.id, *person.former_ids)
    )
    members = sorted((member for page in pages for member in page), reverse=True)
    names = [member_name(member) for member in members[:_LISTED]]
    found = service.store.summaries(names)
    return [msgspec.json.decode(summary, type=Summary) for _, summary in found if summary]


def may_cancel(caller: Caller, experiment: Experiment) -> bool:
    person = caller.require_person()
    return person.is_admin or experiment.opened.owner in (person.id, *person.former_ids)


def cancel(service: Service, caller: Caller, id: str) -> None:
    if not may_cancel(caller, service.logs(ExperimentKind).load(id)):
        raise Refused("not-yours", "Only whoever started the experiment can do that.")
    running.stop(service, id, "It was cancelled.")


def replay(service: Service, caller: Caller, id: str, index: int) -> str:
    """The id of a table that holds this game. It is made when it is first asked for."""
    experiment = service.logs(ExperimentKind).load(id)
    if index not in experiment.played:
        raise Refused("not-found", "The experiment has no such game.")
    table = sha256(f"{id} {index}".encode()).hexdigest()[:ID_LENGTH]
    if not service.store.head(table):
        bout = experiment.played[index].bout(experiment.contest, with_moves=True)
        service.rates.new_table(caller, 1 + bout.actions // 100)
        game = service.registry.game(bout.setup)
        draft_of(bout, game, table, service.store.now()).store(service, caller)
    return table


def train(service: Service, caller: Caller, id: str, variant: int, minutes: float) -> None:
    access.require_admin(caller)
    if not 0 < minutes <= MAX_TRAINING_MINUTES:
        detail = f"Training takes up to {MAX_TRAINING_MINUTES} minutes here."
        raise Refused("bad-field", detail, "minutes")

    def decide(experiment: Experiment) -> list[Event]:
        if variant not in range(len(experiment.contest.variants)):
            raise Refused("bad-field", "The experiment has no such variant.", "variant")
        if experiment.training and experiment.training.variant == variant:
            return []
        if experiment.is_running:
            raise Refused("not-now", "Cancel the experiment first, or let it finish.")
        if experiment.training or service.queues.redis.exists(running.TRAINER):
            raise Refused("not-now", "The bots are training already. Try again when they are done.")
        now = service.store.now()
        return [TrainingBegan(variant, now, now + round(60_000 * minutes))]

    service.logs(ExperimentKind).do(id, decide)


def stop_training(service: Service, caller: Caller, id: str) -> None:
    access.require_admin(caller)
    running.end_training(service, id, "Training was stopped. The next run goes on from there.")
