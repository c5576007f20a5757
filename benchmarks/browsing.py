"""How quickly a bible's site opens and searches, in Chromium, from disk.

    python benchmarks/browsing.py SMALL_SITE LARGE_SITE [WORDS]

Give it two folders that `loremaster export html` wrote. Each figure is the median of five.
"""

import statistics
import sys
import time
from itertools import pairwise
from pathlib import Path

from loremaster.sources.web.browser import executable
from playwright.sync_api import Browser, sync_playwright

STEPS = ("open the index", "open the largest zone", "first search", "next search")


def timings(browser: Browser, site: Path, words: str) -> list[float]:
    page, marks = browser.new_page(), [time.perf_counter()]
    for path in (site / "index.html", max(site.glob("zones/*"), key=lambda p: p.stat().st_size)):
        page.goto(path.resolve().as_uri())
        marks.append(time.perf_counter())
    page.keyboard.press("/")
    for typed in (words, words[:-1]):
        page.fill("#search input", typed)
        page.locator("#search li").first.wait_for()
        marks.append(time.perf_counter())
    page.close()
    return [later - earlier for earlier, later in pairwise(marks)]


def main(small: str, large: str, words: str = "king") -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable(), args=["--no-sandbox"])
        rounds = [[timings(browser, Path(s), words) for s in (small, large)] for _ in range(5)]
    for at, step in enumerate(STEPS):
        few, many = (statistics.median(each[side][at] for each in rounds) for side in (0, 1))
        print(f"{step:22} {few * 1000:4.0f} ms, {many * 1000:4.0f} ms: {many / few:.1f} times")


if __name__ == "__main__":
    main(*sys.argv[1:])
