import gzip
import re

GZIP = {"Accept-Encoding": "gzip"}


def test_pages_and_their_files_are_compressed_only_for_those_who_ask(site):
    http, page = site.app.test_client(), f"/tables/{site.table().id}"
    files = re.findall(r'(?:href|src)="([^"]+\.(?:css|js))"', http.get(page).text)
    assert len(files) > 3
    for path in (page, *files):
        with http.get(path) as plain, http.get(path, headers=GZIP) as packed:
            assert plain.content_encoding is None and "Accept-Encoding" in plain.vary
            assert gzip.decompress(packed.data) == plain.data
    with http.get(style := f"{page}/styles/0.css", headers=GZIP) as packed:
        tag = packed.headers["ETag"]
    with http.get(style, headers=GZIP | {"If-None-Match": tag}) as again:
        assert again.status_code == 304
    assert http.get(page, headers={"Accept-Encoding": "gzip;q=0"}).content_encoding is None
