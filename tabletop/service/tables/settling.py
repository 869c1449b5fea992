"""What must have been done with a finished table before its log may go."""

from ...tables.table import Table
from ..core import Service
from ..ratings.ladders import count_game
from ..tournaments.games import report_result


def settle(service: Service, id: str, table: Table) -> None:
    """The reactions would do this, but they find nothing once the log is gone."""
    if table.bill.rated:
        count_game(service, id)
    if table.bill.tournament:
        report_result(service, id)
