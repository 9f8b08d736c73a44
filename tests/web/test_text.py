"""Words reach the page as text, with no markup left in them and none made of a name."""

import re
from dataclasses import replace

import pytest

from tests.support.host import ANN, BOB, CAT, MANAGER
from tests.support.live_board import words
from trackside.engine.refusal import Refusal, quote
from trackside.renderer.players import plain, players_of
from trackside.web.refusals import refusal_lines
from trackside.web.text import lines

AWKWARD = (
    *("**a**", "_a_", "a_", "*", "\\", "a\\", "`a`", "~~a~~", "||a||", "> a", "# a", "-# a", "- a"),
    *(
        "1. a",
        "a.",
        "!a!",
        "[a](http://b.c)",
        "<b>a</b>",
        "&amp;",
        "@everyone",
        "<@1>",
        ":a:",
        "駅",
    ),
)
MARKUP = re.compile(r"\*|\\|`|~~|\|\||__|-# |^#+ |^> |<[@#t]|\]\(|\u200b")


def strings(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in ("src", "shapes")]
    if isinstance(data, list):
        return {text for each in data for text in strings(each)}
    return {data} if isinstance(data, str) else set()


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_comes_out_as_typed(name):
    (player,) = players_of((name,))
    for form in ("{}", "{}'s turn", "-# ({}), next", "~~{} moved.~~ (taken back)"):
        bare = form.replace("~~", "").removeprefix("-# ")
        assert words(lines(form.format(player))) == bare.format(f"🔴\u00a0{name}")
        assert words(lines(form.format(plain(name)))) == bare.format(name)


def test_styles_become_tags():
    assert lines("## a **b** `*c*`\n\n-# ~~**d**~~ *e*") == [
        ("heading", (("a ", ""), ("b", "strong"), (" ", ""), ("*c*", "code"))),
        ("small", (("d", "s"), (" ", ""), ("e", "em"))),
    ]


@pytest.mark.parametrize("map_id", ["america", "new-york"])
async def test_no_markup_is_left_in_a_whole_game(host, site, map_id):
    name = "_<i>a.b@c|#"  # which is escaped for Discord, but is none of the markup above
    await host.begin(replace(ANN, name=name), BOB, map=map_id)
    pages = [await site.page(who) for who in (ANN, BOB)]
    stream, seen, number = await (await site.page(CAT)).events(), set(), 0
    while (await host.table()).row.waiting:
        if (number := number + 1) % (11 if map_id == "america" else 7) == 1:
            for page in pages:
                step = await page.get("step")
                seen |= strings(step)
                choices = step["targets"][:1] + step["proposals"][:1] + step["keys"][:1]
                for text in ("no way", *(each["text"] for each in choices)):
                    seen |= strings((await page.ask("step", **step_of(step, text))).data)
            seen |= strings(stream.latest)
        await host.play_easy()
    await stream.until(lambda now: now["table"]["winners"])
    log = await (await site.page(MANAGER)).get("log")
    assert name in strings(log)
    seen |= strings(log) | strings(stream.latest)
    assert sorted(text for text in seen if MARKUP.search(text)) == []


def step_of(step, text):
    return {"text": text, "decision": step["decision"]}


def test_a_refusal_quotes_what_was_typed_as_text():
    refusal = Refusal("unreadable", f"{quote('<b>**a**')} is no move.", "Try again.")
    assert refusal_lines(refusal)[0] == ("", (("<b>**a**", "code"), (" is no move.", "")))
