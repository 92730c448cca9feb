"""Plays exported pages in Chromium, by touch on a phone's screen or with a mouse and keys."""

import json
import re
import shutil
import time
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import sync_playwright

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import Seat
from model.files.bests import level_key
from model.files.packs import PackInfo
from model.games.duel.hexes import centres
from play.web.page import check_for_page, encode_page
from tests.support.systems import lacks

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome"))), None)
NO_CHROMIUM = lacks("Chromium on its path, so exported pages were not played")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
_OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)


def write_page(path, levels, info=None):
    path.write_bytes(encode_page(check_for_page(info or PackInfo("Test Cup"), levels)))
    return path


def _middle_of(element):
    box = element.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


class Visit:
    """One person's browser. It notes every error, and every request but that for the page."""

    def __init__(self, browser, device=PHONE, **options):
        self.context = browser.new_context(**device, **options)
        self.context.set_default_timeout(20_000)
        self.context.add_init_script("Math.random = () => 0.25")  # the seed of every match
        self.page = self.context.new_page()
        self.has_touch = device.get("has_touch", False)
        self.errors, self.requests, self._opened = [], [], set()
        self._last_press = (0, 0), 0, False
        self.context.on("request", self._note_request)
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("console", self._note_message)

    def _note_request(self, request):
        if request.url not in self._opened and not request.url.startswith(("data:", "blob:")):
            self.requests.append(request.url)

    def _note_message(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(message.text)

    def open(self, path_or_url):
        url = path_or_url if isinstance(path_or_url, str) else path_or_url.as_uri()
        self._opened.add(url)
        self.page.goto(url)
        return self

    def button(self, name):
        """Return the button whose name begins with these words. An open dialog hides all others."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        words = re.escape(name).replace("/", r"\/")
        return within.get_by_role("button", name=re.compile(f"^{words}")).first

    def press(self, *names):
        for name in names:
            self.press_on(self.button(name))

    def press_on(self, button):
        """The page drops a second press in the same place, so this pauses as a person would."""
        button.scroll_into_view_if_needed()
        middle, (last, pressed_at, last_repeats) = _middle_of(button), self._last_press
        repeats = button.get_attribute("data-repeats") == "true"
        if np.hypot(*(middle - last)) < 45 and not (repeats and last_repeats):
            time.sleep(max(0, pressed_at + 0.3 - time.monotonic()))
        button.tap() if self.has_touch else button.click()
        self._last_press = middle, time.monotonic(), repeats

    def double_tap(self, name):
        """Both taps are stamped by us, so that a slow machine cannot draw them apart."""
        session = self.context.new_cdp_session(self.page)
        finger = dict(zip("xy", _middle_of(self.button(name)).tolist(), strict=True))
        time.sleep(0.3)
        first = time.time()
        for delay in (0, 0.15):
            for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": first + delay}
                session.send("Input.dispatchTouchEvent", event)
            time.sleep(0.3)

    def hold(self, name):
        middle = _middle_of(self.button(name))
        self.drag((middle, middle), hold_ms=550)

    def tab_to(self, name):
        button = self.button(name)
        for _ in range(30):
            if button.evaluate("(each) => each === document.activeElement"):
                return
            self.keys("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def wait_for(self, text):
        self.page.get_by_text(text).first.wait_for()

    def text(self, selector="main"):
        return self.page.locator(selector).first.inner_text()

    def camera(self):
        """Wait until the board is still. Return the point at its middle, and pixels to a unit."""
        canvas = self.page.locator(".stage canvas[data-moving=false]")
        *centre, zoom = map(float, canvas.get_attribute("data-camera").split(","))
        return np.array(centre), zoom

    def board_picture(self):
        self.camera()
        return self.page.locator(".stage canvas").evaluate("(canvas) => canvas.toDataURL()")

    def pixel_of(self, point):
        """Return where a point of the scene is on the screen, or None if it is off the board."""
        centre, zoom = self.camera()
        box = self.page.locator(".stage canvas").bounding_box()
        half = np.array([box["width"], box["height"]]) / 2
        offset = (np.array(point) - centre) * zoom
        return (offset + half + (box["x"], box["y"])).tolist() if all(abs(offset) < half) else None

    def press_point(self, point):
        pixel = self.pixel_of(point)
        assert pixel, f"{point} is not in view"
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*pixel)

    def press_field(self, field, top="pointy"):
        self.press_point(centres(field, top))

    def drag(self, *fingers, hold_ms=0):
        """Move each finger from its first pixel to its second."""
        session = self.context.new_cdp_session(self.page)

        def send(kind, share):
            places = [np.add(a, np.subtract(b, a) * share).tolist() for a, b in fingers]
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        send("touchStart", 0)
        for step in range(1, 5):
            send("touchMove", step / 4)
        self.page.wait_for_timeout(hold_ms)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def storage(self):
        return self.page.evaluate("({...localStorage})")

    def match_on(self, level):
        """Return the page's stored match on a level, replayed by the desktop's rules."""
        saved = json.loads(self.storage()[f"gridwright.1.match.{level_key(level)}"])
        seats = [Seat(**seat) for seat in saved["record"]["seats"]]
        match = Match(game_of(level), level, seats, saved["seed"])
        for seat, action in saved["record"]["actions"]:
            match.act(seat, action)
        return match
