from tabletop.rules.registry import Registry
from tabletop.service.tables import watching
from tabletop.storage import keys
from tests.site import Site


def listed(site, **query):
    ids, cursor = [], None
    while True:
        page = site.http.get("/api/tables", params=query | ({"cursor": cursor} if cursor else {}))
        ids += [table["id"] for table in page.json()["tables"]]
        if not (cursor := page.json()["next"]):
            return ids


def test_the_lobby_pages_through_public_tables_newest_first(site):
    made = []
    for _ in range(45):
        site.wait(1)
        made.insert(0, site.table(public=True, sit=False))
    site.table()
    made[3].sit(0)
    made[3].sit(1)
    made[5].do("host", "cancel")
    ids = [table.id for table in made if table is not made[5]]
    assert listed(site) == ids
    assert listed(site, status="playing") == [made[3].id]
    assert listed(site, status="waiting") == [id for id in ids if id != made[3].id]


def test_history_is_paged(site, monkeypatch):
    monkeypatch.setattr(watching, "HISTORY_PAGE", 2)
    table = site.table()
    table.play(0, "e2-e3")
    first = table.get(None, "history").json()
    rest = table.get(None, "history", after=first["next"]).json()
    assert [entry["version"] for entry in first["entries"] + rest["entries"]] == [2, 3, 4]
    assert rest["next"] is None
    assert rest["entries"][0] | {"turn": 0} == {
        "version": 4,
        "seat": 0,
        "text": "Red moves e2 to e3.",
        "undone": False,
        "kind": "play",
        "turn": 0,
        "previous": 3,
        "short": "e2–e3",
        "capture": False,
        "comment": None,
    }


def test_a_list_folds_nothing_and_agrees_with_its_tables(site, redis_url, registry, monkeypatch):
    site.wait(100)
    tables = [site.table(["human", "bot:easy"], id, public=True) for id in registry.rulesets]
    tables.append(site.table(public=True, clock={"per_move_seconds": 60, "starts": "seated"}))
    tables[0].do(0, "resign")
    tables[-1].play(0, "e2-e3")
    cold = Site(redis_url, registry)
    monkeypatch.setattr(cold.service.table_kind, "fold", None)
    rows = {row["id"]: row for row in cold.http.get("/api/tables").json()["tables"]}
    for table in tables:
        assert rows[table.id].items() <= table.seen().items()
    assert cold.http.get("/").status_code == 200


def test_a_table_whose_plugin_is_missing_is_not_listed(site, redis_url):
    table = site.table(ruleset="tic-tac-toe", public=True)
    assert table.id in listed(site)
    assert table.id not in listed(Site(redis_url, Registry.load()))


def test_no_read_writes(site):
    table = site.table(public=True)
    table.do(0, "resign")
    table.do(0, "rematch")
    site.service.store.redis.delete(keys.log(table.do(1, "rematch")["rematch"]))
    site.wait(5)

    def changes():
        return site.service.store.redis.info("persistence")["rdb_changes_since_last_save"]

    before, page = changes(), f"/tables/{table.id}"
    for path in ("/", "/api/tables", page, f"{page}/frame", table.path, f"{table.path}/export"):
        site.http.get(path, headers=table.headers(0)).raise_for_status()
    assert changes() == before


def test_rulesets_list_their_seats_options_house_rules_and_bots(site):
    rulesets = {
        ruleset["id"]: ruleset for ruleset in site.http.get("/api/rulesets").json()["rulesets"]
    }
    stacks = rulesets["focus-stacks"]
    assert (stacks["seats"], stacks["bots"]) == (
        {"min": 2, "max": 2},
        ["random", "easy", "casual", "medium", "strong", "even"],
    )
    assert stacks["options"]["properties"]["max_height"]["maximum"] == 8
    house_rules = [rule["id"] for rule in stacks["house_rules"]]
    assert ("reserves" in house_rules, "open-focus" in house_rules) == (True, False)
