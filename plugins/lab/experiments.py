"""What people do in the lab: start an experiment, cancel it, replay its games, have bots train."""

from hashlib import sha256

from tabletop import Event, SetupError
from tabletop.extend import Caller, Refused, Service, Training

from . import running
from .experiment import Experiment, Experiments, Opened, Summary, TrainingBegan, own_index
from .planning import Question, plan
from .running import MAX_CPU_MINUTES, MAX_GAMES

MAX_VARIANTS = 8
MAX_SECONDS = 1.0
MAX_TRAINING_MINUTES = 120
TAG = "experiment"
"""A replay has its experiment's id under this tag."""
_LISTED = 20


def start(service: Service, caller: Caller, asked: Question, form: str = "") -> str:
    """The new experiment's id."""
    id, registry = caller.generate_id(service.store, "experiment"), service.registry
    if service.logs(Experiments).exists(id):
        return id
    if asked.games is not None and asked.games < 2:
        raise Refused("bad-field", "Ask for at least 2 games.", "games")
    if not 0 < asked.seconds <= MAX_SECONDS:
        raise Refused("bad-field", f"A bot may think for up to {MAX_SECONDS:g} s a turn.", "bots")
    if not 0 < (asked.cpu_minutes or 0) <= MAX_CPU_MINUTES:
        detail = f"An experiment may use up to {MAX_CPU_MINUTES} minutes of CPU time."
        raise Refused("bad-field", detail, "cpu_minutes")
    if any(each.is_running for each in own(service, caller)):
        raise Refused("not-now", "You have an experiment running. Cancel it, or let it finish.")

    service.rates.new_table(caller, MAX_VARIANTS)
    try:
        contest = plan(registry, asked, lambda each: each.weights(service), MAX_VARIANTS)
    except SetupError as error:
        raise Refused("bad-field", str(error), error.field) from error
    if contest.size > MAX_GAMES and not contest.is_search:
        detail = f"That is {contest.size:,} games in all. The limit is {MAX_GAMES:,}."
        raise Refused("bad-field", detail, "games")
    owner = caller.require_person().id
    # An address has a limit too, since a new person costs nothing.
    for who, most, whose in ((owner, 10, "a person"), (caller.household, 30, "an address")):
        why = f"The lab runs {most} experiments a day for {whose}. Try again tomorrow."
        service.rates.spend(who, "experiments", f"{most}/day", why)
    for variant in contest.variants:
        service.keep_editions(registry.game(variant.setup))
    running.trained_weights(service, contest)
    service.logs(Experiments).begin(id, Opened(owner, contest, form))
    return id


def own(service: Service, caller: Caller) -> list[Summary]:
    """The caller's latest experiments, newest first."""
    person = caller.require_person()
    indexes = map(own_index, (person.id, *person.former_ids))
    return service.logs(Experiments).page(indexes, Summary, _LISTED)[0]


def may_cancel(caller: Caller, experiment: Experiment) -> bool:
    person = caller.require_person()
    return person.is_admin or experiment.opened.owner in (person.id, *person.former_ids)


def cancel(service: Service, caller: Caller, id: str) -> None:
    if not may_cancel(caller, service.logs(Experiments).load(id)):
        raise Refused("not-yours", "Only whoever started the experiment can do that.")
    running.stop(service, id, "It was cancelled.")


def replay(service: Service, caller: Caller, id: str, index: int) -> str:
    """The id of a table that holds this game. It is made when it is first asked for."""
    experiment = service.logs(Experiments).load(id)
    played, contest = experiment.played.get(index), experiment.contest
    if not (played and played.moves):
        raise Refused("not-found", "The experiment has no such game to replay.")
    table = sha256(f"{id} {index}".encode()).hexdigest()[: len(id)]
    if not service.tables.exists(table):
        service.rates.new_table(caller, 1 + played.actions // 100)
        title = f"{contest.variant_of(index).name:.40}, seed {contest.seed_of(index)}"
        game, tags = contest.replay(played), {TAG: id}
        game.as_table(service.registry, table, service.now(), title, tags).store(service, caller)
    return table


def train(service: Service, caller: Caller, id: str, variant: int, minutes: float) -> None:
    caller.require_admin()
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
        if experiment.training or Training.is_any_running(service):
            raise Refused("not-now", "The bots are training already. Try again when they are done.")
        now = service.now()
        return [TrainingBegan(variant, now, now + round(60_000 * minutes))]

    service.logs(Experiments).do(id, decide)


def stop_training(service: Service, caller: Caller, id: str) -> None:
    caller.require_admin()
    if began := service.logs(Experiments).load(id).training:
        result = "Training was stopped. The next run goes on from there."
        running.end_training(service, id, began, result)
