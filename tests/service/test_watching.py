from tabletop.service.tables import watching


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
    }


def test_the_table_says_when_the_general_player_stands_in_for_the_engine(site):
    seats = ["human", "bot:strong"]
    assert site.table(seats, house_rules=["no-diagonals"]).seen()["notices"] == []
    (notice,) = site.table(seats, house_rules=["split-stacks"]).seen()["notices"]
    assert "does not know “Split stacks”" in notice


def test_rulesets_list_their_seats_options_house_rules_and_bots(site):
    rulesets = {
        ruleset["id"]: ruleset for ruleset in site.http.get("/api/rulesets").json()["rulesets"]
    }
    stacks = rulesets["focus-stacks"]
    assert (stacks["seats"], stacks["bots"]) == (
        {"min": 2, "max": 2},
        ["random", "easy", "casual", "medium", "strong"],
    )
    assert stacks["options"]["properties"]["max_height"]["maximum"] == 8
    house_rules = [rule["id"] for rule in stacks["house_rules"]]
    assert ("reserves" in house_rules, "open-focus" in house_rules) == (True, False)
