from tabletop.rules.registry import Registry
from tabletop.service.tables import seeds


def test_a_new_server_offers_a_finished_game_of_each_ruleset_once(site):
    seeds.import_examples(site.service)
    seeds.import_examples(site.service)
    tables = site.http.get("/api/tables", params={"status": "finished"}).json()["tables"]
    assert sorted(table["ruleset"] for table in tables) == sorted(Registry.load().rulesets)
    for table in tables:
        shown = site.http.get(f"/api/tables/{table['id']}").json()
        assert (len(shown["outcome"]["winners"]), shown["notices"]) == (1, [])
