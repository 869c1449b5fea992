"""Flask: the pages, the JSON API and the live stream."""
