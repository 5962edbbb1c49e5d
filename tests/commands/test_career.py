import pytest

from tests.rules.kit import moved


@pytest.fixture
async def dana(room):
    await room.appoint()
    await room.agent(room.ann, "Dana", skills={"Unnatural": 10, "Science (Biology)": 40, "Search": 98})
    return await room.sheet("Dana")


async def test_a_marked_skill_gains_once_and_unnatural_never(room, dana):
    for test in ("unnatural", "science (biology)", "science (biology)", "dex"):
        await room.ann(f"/roll {test}", 90)
    await room.ann("/roll search", 100)
    await room.ann.refused("/handler end-session")
    await room.gm("/handler end-session", 3, 4)
    await room.gm("/handler end-session")
    assert moved(dana, await room.sheet("Dana")) == {"Science (Biology)": 43, "Search": 99}


async def test_the_recap_covers_one_evening(room, dana):
    await room.ann("/san 2 source:unnatural")
    await room.ann("/san 1 source:unnatural")
    await room.ann("/damage 3")
    recap = await room.gm("/handler end-session")
    assert "SAN 60 → 57" in recap.public
    assert "HP 12 → 9" in recap.public
    assert "SAN" not in await room.gm("/handler end-session")


async def test_an_award_passes_pow_times_5_but_not_the_maximum(room, dana):
    assert "SAN 60 → 64" in await room.gm("/handler award 1d6", 4)
    assert "SAN 64 → 89" in await room.gm("/handler award 50")


@pytest.mark.parametrize(
    ("line", "dice", "changes"),
    [
        ("fire Dana", (60,), {}),
        ("fire Dana", (61, 90, 10, 90, 3), {"SAN": 59, "helplessness": 1, "Kim": 9}),
        ("prosecute Dana", (50, 90, 2, 10), {"Sam": 10}),
        ("prosecute Dana", (51, 90, 4, 10, 90, 6), {"SAN": 56, "helplessness": 1, "Sam": 11, "Kim": 6}),
        ("prosecute Dana modifier:20", (70, 10, 10), {}),
    ],
)
async def test_dismissal_and_trial(room, dana, line, dice, changes):
    await room.ann.refused(f"/handler {line}")
    await room.gm(f"/handler {line}", *dice)
    assert moved(dana, await room.sheet("Dana")) == changes


@pytest.mark.parametrize(("law", "luck"), [(11, 90), (40, 70), (60, 30), (66, 10)])
async def test_counsel_shifts_the_verdict(room, dana, law, luck):
    assert f"05 vs {luck}" in await room.gm("/handler prosecute Dana law:50", law, 5, 10, 10)


async def test_projecting_a_conviction_keeps_the_strain_on_bonds(room, dana):
    verdict = await room.gm("/handler prosecute Dana", 51, 90, 2, 10, 10)
    await room.ann.pick(verdict, "Project", "Sam", 2)
    assert moved(dana, await room.sheet("Dana")) == {"WP": 10, "Sam": 9, "Kim": 11}
