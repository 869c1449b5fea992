"""Sending a deck list through every way in, which must all give what the reader does."""

import html
import io
import re

import pytest

from focus_icehouse import decks
from focus_icehouse.decks.catalogue import packaged_catalogue
from focus_icehouse.decks.reader import read_deck
from tabletop import SetupError


class WaysIn:
    def __init__(self, site):
        self.site, self.client = site, site.app.test_client()

    def read(self, text, saved=None):
        """The reader's deck. `saved` is the file to upload, if it is not the text in UTF-8."""
        deck = read_deck(text, packaged_catalogue())
        self.send(text, saved=saved)
        return deck

    def counts(self, text):
        return {card.name: card.count for card in self.read(text).cards}

    def problems(self, text):
        with pytest.raises(SetupError) as refusal:
            read_deck(text, packaged_catalogue())
        assert refusal.value.field == "deck"
        self.send(text)
        return refusal.value.problems

    def send(self, text, seats=2, saved=None):
        """Through the API's preview and new table, and the form's box and upload."""
        options, players = {"deck": text}, ["human"] * seats
        body = {"ruleset": "focus-icehouse", "seats": players, "options": options}
        previewed = self.client.post("/api/preview", json=body)
        made = self.client.post("/api/tables", json=body)
        upload = io.BytesIO(saved or text.encode()), "deck.txt"
        # An empty box stands for the built-in deck that is chosen above it.
        pages = [self._form(players, sent) for sent in (text, upload) if text.strip()]
        try:
            _, cards, preview = decks.resolve(text, seats)
        except SetupError as refusal:
            for answer in (previewed, made):
                assert (answer.status_code, answer.json["detail"]) == (422, str(refusal))
            status, said = 422, refusal.problems
        else:
            assert (previewed.status_code, made.status_code) == (200, 201), previewed.text
            shown = previewed.json["preview"]
            assert (shown["summary"], shown["notes"]) == (preview.summary, list(preview.notes))
            assert self.site.service.tables.load(made.json["id"]).game.ruleset.cards == cards
            status, said = 200, (preview.summary, *preview.notes, *preview.warnings)
        for page in pages:
            words = html.unescape(re.sub("<[^>]*>", "", page.text))
            assert page.status_code == status
            assert [line for line in (*said[:20], said[-1]) if line not in words] == []

    def _form(self, players, deck):
        form = {"seat": players, "option.deck.own": deck, "preview": ""}
        return self.client.post(
            "/games/focus-icehouse/new", data=form, content_type="multipart/form-data"
        )
