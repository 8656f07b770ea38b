"""The built site, served on localhost and opened in Chromium. `make test-site` builds it first."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import served

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address():
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium") or pytest.fail("Install Chromium"))


@pytest.fixture
def visit(browser, address):
    """Opens the page as a new visitor. No error may occur in it, and it may ask for nothing but its own files."""
    contexts, faults = [], []

    def check(request):
        if request.method != "GET" or not request.url.startswith((address, "data:", "blob:")) or "?" in request.url:
            faults.append(request.url)

    def visit(url=address, width=1440):
        contexts.append(context := browser.new_context(viewport={"width": width, "height": 900}))
        context.on("request", check)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(url)
        expect(page.locator("#report")).not_to_be_empty()
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(visit):
    return visit()
