"""The account's history as a second device sees it, through the command line."""

import json


class History:
    def __init__(self, kidoku, folder):
        self._kidoku = kidoku
        self._page = folder / "page.jsonl"

    def record(self, *sentences, url="https://earlier.example/story", title="An earlier story"):
        assert self._kidoku("record", "--json", self._write(sentences, url, title)).rows

    def read_among(self, *sentences):
        page = self._write(sentences, "https://check.example/", "")
        [checked] = self._kidoku("check", "--json", page).rows
        return [segment["text"] for segment in checked["segments"] if segment["exact"]]

    def has(self, *sentences):
        return self.read_among(*sentences) == list(sentences)

    def titles_by_url(self):
        return {page["url"]: page["title"] for page in self._kidoku("history", "--json").rows}

    def _write(self, sentences, url, title):
        self._page.write_text(
            json.dumps({"url": url, "title": title, "text": "\n\n".join(sentences)})
        )
        return self._page
