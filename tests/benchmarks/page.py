"""Times the built page in Chromium, from localhost. Run it with `make bench-site`."""

import shutil
import time
from statistics import median

from playwright.sync_api import sync_playwright
from support import served

EDITS = 9
# From a keystroke until the page has drawn its answer.
_TIMED = """async () => {
  const start = performance.now();
  document.execCommand("insertText", false, " ");
  await new Promise((done) => new MutationObserver(() => document.body.ariaBusy === "false" && done())
    .observe(document.body, { attributes: true }));
  await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def main():
    with served() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        firsts = []
        for _ in range(3):
            page, start = browser.new_page(viewport={"width": 1440, "height": 900}), time.monotonic()
            page.goto(address)
            page.wait_for_selector(".derivation")
            firsts.append(time.monotonic() - start)
        print(f"The first derivation, with an empty cache: {median(firsts):.2f} s")
        for name in page.locator("#starts option").all_inner_texts():
            page.select_option("#starts", label=name)
            page.click("#start")
            page.wait_for_selector("body[aria-busy=false]")
            page.locator(".cm-content").focus()
            page.keyboard.press("Control+End")
            print(f"An edit to {name}: {median(page.evaluate(_TIMED) for _ in range(EDITS)):.2f} s")


if __name__ == "__main__":
    main()
