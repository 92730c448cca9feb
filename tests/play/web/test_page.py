"""What an exported page does round its boards, in Chromium."""

import html
import json

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from model.championship.entries import verify_text
from model.files.packs import PackInfo, load_pack
from model.files.result_line import to_message
from model.games.racetrack.level import Label
from model.lessons.lesson import load_lesson
from tests.support import races
from tests.support.browser import LAPTOP, Visit, write_page
from tests.support.browser_play import race
from tests.support.packs import one_level_per_game
from tests.support.paths import SAMPLES_2
from tests.support.web_levels import ARENA, CUP, LANE

MARKUP = "</script><img src=x onerror=alert(1)>"
_SMALL_OR_NAMELESS = """() => [...document.querySelectorAll("button, input, select, textarea")]
    .filter((each) => !each.closest(".unseen") && each.type != "checkbox")
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44
        || !(each.innerText.trim() || each.ariaLabel || each.labels.length))
    .map((each) => each.outerHTML)"""
_OVERFLOWS = """() => document.documentElement.scrollWidth > 360
    || [...document.querySelectorAll(".play, dialog")].some((e) => e.scrollWidth > e.clientWidth)
    || document.querySelector(".play")?.scrollHeight > 640"""


def test_strangers_text_stays_text_and_fits_a_phone(visit, tmp_path):
    long = MARKUP + "W" * 80
    level = replace(LANE, title=long, author=MARKUP, notes=long, labels=(Label(MARKUP, 9, 4),))
    info = PackInfo(long, MARKUP, MARKUP, long)
    park = replace(one_level_per_game()[2], title=MARKUP)
    phone = visit(write_page(tmp_path / "odd.html", [level, ARENA, park], info))

    def check():
        assert MARKUP[:20] in phone.page.locator("#app").text_content()
        assert phone.page.locator("img[onerror]").count() == 0
        assert phone.page.evaluate(_SMALL_OR_NAMELESS) == []
        assert not phone.page.evaluate(_OVERFLOWS)

    assert phone.page.title() == long and f"cannot play “{MARKUP}” (Park)" in phone.text()
    phone.press("Paste a result")
    phone.page.locator("textarea").fill(to_message(races.race(level, MARKUP)))
    phone.wait_for("4 turns")
    check()
    for names in (["Close"], [MARKUP], ["Pass the phone", "Add a player"]):
        phone.press(*names)
        check()
    phone.page.get_by_label("Name of player 1").fill(MARKUP)
    phone.press("Remove player 3", "Remove player 2", "Start", "Start here")
    check()
    race(phone, level)
    check()


def test_the_policy_allows_no_request_and_no_other_script(browser, cup_page):
    phone = Visit(browser).open(cup_page)
    refused = phone.page.evaluate(
        """async () => {
            const seen = new Set();
            addEventListener("securitypolicyviolation", (e) => seen.add(e.effectiveDirective));
            new Image().src = location.href + "?image";
            document.head.appendChild(document.createElement("script")).text = "ran = 1";
            await fetch(location.href).catch(() => {});
            while (seen.size < 3) await new Promise((resolve) => setTimeout(resolve));
            return [[...seen].sort(), "ran" in window];
        }"""
    )
    phone.context.close()
    assert refused == [["connect-src", "img-src", "script-src-elem"], False]


def test_it_plays_without_storage_or_a_worker_and_says_what_is_lost(visit):
    phone = visit(
        before="""for (const name of ["localStorage", "Worker"])
            Object.defineProperty(window, name, {get() { throw new Error("refused"); }})"""
    )
    phone.wait_for("a reload loses your progress")
    phone.press("Ring", "Play against a bot", "Start here", "Right:")
    phone.wait_for("Round 2")
    phone.press("Back", "Continue")
    phone.wait_for("Round 2")


def test_it_plays_in_a_hosts_strictest_frame(visit, cup_page, tmp_path):
    host = tmp_path / "host.html"
    source = html.escape(cup_page.read_text(encoding="utf-8"))
    frame = f'<iframe sandbox="allow-scripts" width=800 height=600 srcdoc="{source}"></iframe>'
    host.write_text(f"<!doctype html><meta charset=utf-8>{frame}", encoding="utf-8")
    game = visit(host, LAPTOP).page.frame_locator("iframe")
    for name in ("Lane", "Take turns at this screen"):
        game.get_by_role("button", name=name).click()
    game.get_by_label("Who plays as player 2").select_option("strong")
    game.get_by_label("Name of player 1").press("Enter")
    game.get_by_role("button", name="Start here").click()
    game.get_by_text("Round 1 ·").wait_for()


def test_without_scripts_it_says_what_it_is(visit):
    assert "open it in an up-to-date web browser" in visit(java_script_enabled=False).text()


def test_the_look_follows_the_device_until_the_player_chooses(visit):
    phone = visit(color_scheme="dark")
    root = phone.page.locator("html")
    expect(root).to_have_css("background-color", "rgb(38, 42, 51)")
    phone.press("Ring", "Play alone", "Start here")
    dark = phone.board_picture()
    phone.press("Menu")
    expect(phone.page.get_by_label("Reduce motion")).to_be_checked()
    phone.press("Light")
    phone.page.reload()
    expect(root).to_have_css("background-color", "rgb(243, 241, 236)")
    assert phone.board_picture() != dark
    phone.page.go_back()
    expect(phone.button("Continue")).to_be_visible()


def test_a_series_goes_through_its_levels_to_a_table_and_to_results(visit, tmp_path):
    phone = visit(write_page(tmp_path / "short.html", [LANE, ARENA]))
    phone.press("Series")
    phone.page.get_by_label("Name of player 2").fill(" fox")
    phone.press("Start the series")
    phone.wait_for("Two players are called")
    phone.page.get_by_label("Name of player 2").fill("Bo")
    phone.press("Start the series", "Start here", "Menu")
    assert "Hint" not in phone.text("dialog") and "Restart" not in phone.text("dialog")
    phone.page.reload()
    phone.press("Start here")
    for _ in range(4):  # Fox drives, and Bo stands still
        phone.press("Right:", "Keep speed:")
    phone.press("Retire")
    phone.page.reload()
    phone.press("Standings", "Play it", "I am Bo", "Menu", "Resign", "Bo resigns")
    phone.press("Standings")
    phone.page.reload()
    phone.wait_for("Fox wins the series!")
    rows = [each.split()[:3] for each in phone.page.locator("tbody tr").all_inner_texts()]
    assert rows == [["1st", "Fox", "20"], ["2nd", "Bo", "0"]]
    phone.press("Send the results")
    message = phone.page.get_by_label("The message")
    expect(message).not_to_be_empty()
    assert verify_text(message.input_value(), [LANE, ARENA], "chat").rejections == []
    assert message.input_value().count("gwr1.") == 2


def test_the_race_lesson_is_learnt_by_following_its_ring(visit):
    phone, steps = visit(), load_lesson("racetrack").steps
    phone.press("Learn Racetrack", "Start here", "Up:")
    phone.wait_for("Tap the circle in the ring")
    ringed = phone.page.locator("button.pointed, .panel > button")
    while steps[-1].title not in (card := phone.text(".lesson-card")):
        if steps[3].title in card:
            phone.page.reload()
        phone.press_on(ringed)
    phone.press("Play a real level")
    assert phone.text("h1") == "Lane"


@pytest.mark.parametrize("touches", [True, False], ids=["phone", "laptop"])
def test_the_duel_lesson_is_learnt_as_it_is_written(visit, touches):
    learner = visit() if touches else visit(device=LAPTOP)
    learner.press("Learn Reign of Darkness")
    assert ("Tap" if touches else "Click") in learner.text(".lesson-card")
    for step in load_lesson("duel").steps[:-1]:
        learner.wait_for(step.title)
        if step.is_reading:
            learner.press("Next")
        for number, order in enumerate(step.moves):
            learner.page.locator("button.give[aria-disabled=false]").wait_for()
            if order.steps and number == 0:
                learner.press_field(step.point or order.steps[-1])
            if order.shot:
                learner.press_on(learner.page.locator("button.shoot.pointed"))
                learner.press_field(order.shot)
            learner.press_on(learner.page.locator("button.give.pointed"))
    learner.wait_for("A knockout!")
    learner.press("Previous step")
    learner.wait_for("Step aside")


def test_an_earlier_page_still_holds_its_pack_and_what_it_stored_still_opens(visit):
    assert load_pack(SAMPLES_2 / "web" / "cup.html").levels == CUP
    stored = json.dumps(json.loads((SAMPLES_2 / "web" / "storage.json").read_bytes()))
    phone = visit(before=f"localStorage.length || Object.assign(localStorage, {stored})")
    assert "Medals on 2 of 3 levels" in phone.text() and "Bea" in phone.text("table")
    expect(phone.page.locator("html")).to_have_css("color-scheme", "dark")
    phone.press("Continue the series")
    assert "Level 2 of 3" in phone.text() and "Bo" in phone.text("table")
    phone.press("Back", "Ring", "Continue")
    phone.wait_for("Round 3")
    phone.press("Back", "Back", "Lane", "Watch Ann")
    phone.wait_for("Replay")
    phone.press("Back", "Back", "Learn Racetrack")
    phone.wait_for("Step 2 of 8")
