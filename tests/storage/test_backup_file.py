import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.storage import keys
from tabletop.storage.backup_file import BackupReader, HashField, Shared, StoredLog, write_backup
from tabletop.storage.outbox import Message
from tabletop.storage.store import Entry
from tabletop.tables.refusals import Refused

SHARED = Shared(5, b"\x00secret", True, [(1, 2)])
LOGS = [
    StoredLog(
        "one",
        [Entry(b"1-1", b'{"time":1}'), Entry(b"2-5", '{"time":2,"action":"é\u2028"}'.encode())],
    ),
    StoredLog("two", [Entry(b"1-9", b"\xff\ndamaged")]),
]
LINES = list(write_backup(SHARED, LOGS))
FILE = b"".join(LINES)


def read(data):
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", errors="surrogateescape")
    reader = BackupReader(text)
    return reader.shared, list(reader.items())


def test_the_format_is_as_documented():
    assert LINES[:2] == [
        b'{"format":"tabletop-backup","version":3}\n',
        b'{"time":5,"secret":"AHNlY3JldA==","seeded":true,"outages":[[1,2]]}\n',
    ]
    assert LINES[2].startswith(b'{"table":"one","log":[["1-1",{"time":1}],["2-5",')
    assert LINES[3].startswith(b'{"table":"two","log":[["1-9","/wpkYW1hZ2Vk"]],"crc32":')
    assert LINES[4].startswith(b'{"tables":2,"sha256":"')


def test_other_logs_kept_values_and_news_are_as_documented():
    items = [
        StoredLog("tally:one", [Entry(b"1-1", b'{"add":1}')]),
        HashField(keys.LEARNT, "rules", b"\x00"),
        Message("one", 2, "bot-asked", "bot-turns"),
    ]
    lines = list(write_backup(SHARED, items))
    assert lines[2].startswith(b'{"kind":"tally","id":"one","log":[["1-1",{"add":1}]],"crc32":')
    assert lines[3:5] == [
        b'{"key":"tabletop:{meta}:learnt","field":"rules","value":"AA=="}\n',
        b'{"news":{"log":"one","version":2,"sort":"bot-asked","only":"bot-turns"}}\n',
    ]
    assert read(b"".join(lines)) == (SHARED, items)
    with pytest.raises(Refused, match="Line 3: it names a key that no backup holds"):
        read(b"".join(write_backup(SHARED, [HashField(keys.SECRET, "", b"")])))


@given(
    st.lists(st.binary() | st.sampled_from([b' {"time":1}', b'{"time":\n1}', b'"x"']), min_size=1)
)
def test_any_record_is_kept_byte_for_byte(records):
    logs = [StoredLog("t", [Entry(b"%d-0" % n, record) for n, record in enumerate(records, 1)])]
    assert read(b"".join(write_backup(SHARED, logs))) == (SHARED, logs)


@pytest.mark.parametrize(
    "data",
    [
        FILE.replace(b"\n", b"\r\n"),
        FILE.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + FILE,
        b"\n" + FILE.replace(b"\n", b" \n\t\n"),
        FILE.rstrip(),
    ],
)
def test_line_ends_blank_lines_and_a_byte_order_mark_do_not_matter(data):
    assert read(data) == (SHARED, LOGS)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "Line 1: this is not a Tabletop backup"),
        (b"REDIS0011\xfa" * 100_000, "Line 1: this is not a Tabletop backup"),
        (FILE.decode().encode("utf-16"), "Line 1: this is not a Tabletop backup, which is UTF-8"),
        (b'{"format":"tabletop-game","version":1}', "Line 1: this is one game, not a backup"),
        (FILE.replace(b'"version":3', b'"version":4'), "Line 1: the format is version 4"),
        (b"".join(LINES[:4]), "Line 4: the file is cut short"),
        (b"".join(LINES[:3]) + LINES[3][:20], "Line 4: it is damaged or cut short"),
        (b"\n" + FILE.replace(b'"time":2', b'"time":3'), "Line 4: the table on it does not match"),
        (FILE.replace(LINES[2], b""), "Line 4: it counts 2 tables, but the file has 1"),
        (FILE.replace(b'"time":5', b'"time":6'), "Line 5: the checksum does not match"),
        (
            b"".join(write_backup(SHARED, [StoredLog("t", LOGS[0][1][::-1])])),
            "Line 3: .* out of order",
        ),
        (FILE + FILE, "Line 6: it comes after the backup's last line"),
        (FILE.replace(b'{"time":1}', b"[" * 100_000), "Line 3: it is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_line(data, message):
    with pytest.raises(Refused, match=message):
        read(data)


def test_no_cut_and_no_changed_byte_goes_unnoticed():
    for at in range(len(FILE) - 1):
        for spoilt in (FILE[:at], FILE[:at] + bytes([FILE[at] ^ 0x81]) + FILE[at + 1 :]):
            with pytest.raises(Refused, match=r"^Line \d"):
                read(spoilt)
