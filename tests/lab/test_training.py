"""An experiment and the training that it offers, on a whole server."""

import httpx

from tests.hosting.helpers import tabletop
from tests.servers import PATIENCE, eventually

ASKED = {"games": "2", "seconds": "0.05"}
AS_JSON = {"Accept": "application/json"}


def test_an_admin_alone_can_have_the_bots_train(server):
    admin, member = (
        httpx.Client(base_url=server.url, timeout=PATIENCE, trust_env=False) for _ in range(2)
    )
    invitation = tabletop("invite", "--admin", "--data-dir", server.data_dir).stdout
    admin.post(f"/invite/{invitation.split('/invite/')[1].split()[0]}", data={"name": "Trainer"})
    link = member.post("/games/tic-tac-toe/lab", data=ASKED).headers["Location"]
    eventually(lambda: "Start training" in admin.get(link).text, "the games")
    assert "Start training" not in member.get(link).text

    asked = {"variant": "0", "minutes": "0.05"}
    assert member.post(f"{link}/train", data=asked, headers=AS_JSON).status_code == 403
    assert admin.post(f"{link}/train", data=asked | {"variant": "1"}).status_code == 422
    assert admin.post(f"{link}/train", data=asked).status_code == 303
    assert "The bots are learning plain" in member.get(link).text
    eventually(lambda: "<progress" not in member.get(link).text, "the training")
    assert "games of practice" in member.get(link).text
