"""`backup`, `restore`, `verify`, `prune` and `unprune`."""

import logging
from collections import Counter
from pathlib import Path
from typing import Any

import click

from ..service.upkeep import backups, pruning, verifying
from ..service.upkeep.migrating import migrate
from ..storage.backup_file import open_backup
from ..storage.keys import kind_and_id
from ..tables.clocks import DAY_SECONDS
from . import flags
from .progress import track
from .stores import clear_errors, open_service
from .terminal import printable


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, resolve_path=True, path_type=Path))
@flags.store_flags
def backup(file: Path, data_dir: Path, redis_url: str | None) -> None:
    """Copy every table to FILE, while the server runs or not."""
    with open_service(data_dir, redis_url) as service:
        saved = backups.back_up(service, file, track)
    for id in saved.left_out:
        _tell(id, "Left out: its key holds no log.")
    click.echo(printable(f"Backed up {_some(saved.tables, 'table')} to {file}."))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@flags.store_flags
@flags.trust_redis
@flags.wait_replicas
def restore(file: Path, **store: Any) -> None:
    """Load a backup into an empty store."""
    if not file.is_file():
        raise click.ClickException("A backup is read twice, so it must be a file and not a pipe.")
    with open_backup(file) as text:
        with clear_errors():
            checked = backups.check_backup(text, track)
        with open_service(create=True, **store) as service:
            if checked.plugins:
                names = ", ".join(checked.plugins)
                click.echo(printable(f"The backup carries the code of these plugins: {names}."))
            migrate(service, track)
            backups.restore(service, text, checked, track)
            is_private = service.private
    click.echo(f"Restored {_some(checked.tables, 'table')}.")
    if is_private:
        click.echo("The store is a private club. `tabletop serve --open` would let everyone in.")


@click.command()
@click.option("--rebuild", is_flag=True, help="Make all that is kept beside the logs again.")
@flags.store_flags
@flags.plugins_dir
def verify(rebuild: bool, data_dir: Path, redis_url: str | None, plugins_dir: Path | None) -> None:
    """Check every log and index. Exits with 1 if a fault is left."""
    counts: Counter[str] = Counter()
    _quieten_logs()
    with open_service(data_dir, redis_url, plugins_dir) as service:
        migrate(service, track)
        for finding in verifying.verify(service, rebuild, track):
            mended = rebuild and finding.grade == "mendable"
            counts["mended" if mended else finding.grade] += 1
            if finding.text:
                _tell(finding.log, finding.text + (" Mended." if mended else ""))
    faults = counts["fault"] + counts["mendable"]
    parts = [_some(counts["sound"], "sound log"), _some(faults, "fault")]
    parts += [f"{counts[kind]:,} {kind}" for kind in ("mended", "unchecked") if counts[kind]]
    advice = " Give --rebuild to mend what can be made again." if counts["mendable"] else ""
    click.echo(f"{', '.join(parts)}.{advice}")
    if faults:
        raise SystemExit(1)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--older-than",
    type=click.FloatRange(0, 36_500),
    default=90,
    callback=flags.refuse_nan,
    show_default=True,
    metavar="DAYS",
    help="How long ago a table must last have changed.",
)
@click.option("--dry-run", is_flag=True, help="Say what would go, and change nothing.")
@flags.store_flags
@flags.plugins_dir
def prune(
    folder: Path,
    older_than: float,
    dry_run: bool,
    data_dir: Path,
    redis_url: str | None,
    plugins_dir: Path | None,
) -> None:
    """Move old tables that are finished, or never started, to files in FOLDER."""
    counts: Counter[str] = Counter()
    _quieten_logs()
    with open_service(data_dir, redis_url, plugins_dir) as service:
        before = service.store.now() - round(older_than * DAY_SECONDS * 1000)
        try:
            if not dry_run:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for pruned in pruning.prune(service, folder, before, dry_run, track):
                counts[pruned.fate] += 1
                if pruned.why:
                    _tell(pruned.table, f"Kept. {pruned.why}")
                elif dry_run:
                    _tell(pruned.table, f"Would be {pruned.fate}.")
        except OSError as error:
            raise click.FileError(str(error.filename), error.strerror) from None
    move = "Would move" if dry_run else "Moved"
    click.echo(printable(f"{move} {_some(counts['moved'], 'table')} to {folder}."))


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@flags.store_flags
@flags.trust_redis
@flags.wait_replicas
def unprune(paths: tuple[Path, ...], **store: Any) -> None:
    """Bring back pruned tables, whole. PATHS are ID.backup files, or folders of them."""
    pattern, count = f"*{pruning.SUFFIX}", 0
    files = [f for path in paths for f in (sorted(path.glob(pattern)) if path.is_dir() else [path])]
    if not files:
        raise click.ClickException(f"There is no {pattern} file there. `import` takes ID.jsonl.")
    try:
        with clear_errors():
            for file in track(files, "Checking the files"):
                pruning.read_pruned(file)
        with open_service(**store) as service:
            migrate(service, track)
            for log in map(pruning.read_pruned, track(files, "Bringing back")):
                if pruning.unprune(service, log):
                    count += 1
                else:
                    _tell(log.name, "Left as it is: the store has it already.")
    except OSError as error:
        raise click.FileError(str(error.filename), error.strerror) from None
    click.echo(f"Brought back {_some(count, 'table')}.")


def _quieten_logs() -> None:
    """The command reports each table that will not open, so the log need not as well."""
    logging.getLogger("tabletop").addHandler(logging.NullHandler())


def _tell(log: str | None, text: str) -> None:
    kind, id = kind_and_id(log or "")
    click.echo(printable(f"{kind.capitalize()} {id}: {text}" if log else text))


def _some(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
