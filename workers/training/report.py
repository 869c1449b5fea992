"""What training prints: the learning curve, a row at a time, and what came of it."""

from tabletop.service.learning import Evaluation, TrainingState

CURVE_HEADING = "Minutes      Games   Score against the untrained bot"
_BAR = 20


def curve_row(trial: Evaluation) -> str:
    """
    >>> curve_row(Evaluation(seconds=90, practice_games=1200, points=30, games=40))
    '    1.5      1,200   ###############.....  75% (60 to 86) of 40 games'
    """
    bar = ("#" * round(_BAR * trial.score)).ljust(_BAR, ".")
    score = f"{bar} {_score(trial)}" if trial.games else "No game ended in time."
    return f"{trial.seconds / 60:7.1f} {trial.practice_games:10,}   {score}"


def verdict(record: TrainingState) -> str:
    spent = (
        f"In all: {record.practice_games:,} games of practice, {record.seconds / 60:.1f} minutes, "
        f"{record.cpu_seconds:,.0f} CPU seconds. Ranges are 95% intervals."
    )
    if best := record.adopted:
        return (
            f"{spent}\nBots, hints and reviews use what was learnt by minute "
            f"{best.seconds / 60:.1f}, which scored {_score(best).strip()}."
        )
    return (
        f"{spent}\nIt has not yet clearly beaten the untrained bot, so that one still plays. "
        "The same command goes on from here."
    )


def _score(trial: Evaluation) -> str:
    low, high = trial.interval
    return f"{trial.score:4.0%} ({100 * low:.0f} to {100 * high:.0f}) of {trial.games} games"
