import pytest


@pytest.fixture
async def fight(room):
    """In order: Dana (DEX 15), two Cultists (10) with clubs at 50, Eli (8)."""
    await room.appoint()
    await room.agent(room.ann, "Dana", DEX=15)
    await room.agent(room.bob, "Eli", DEX=8)
    await room.gm("/npc add name:Cultist x2 weapon:Club skill:50")
    room.tracker = await room.gm("/combat start npcs:Cultist")
    return room


async def test_one_card_keeps_the_order_across_a_restart(fight):
    places = [fight.tracker.public.index(f" {name}") for name in ("Dana", "Cultist 1", "Cultist 2", "Eli")]
    assert places == sorted(places)
    await fight.bob.click(fight.tracker, "Next turn", refused=True)
    await fight.restart()
    assert "Cultist 1 to act" in await fight.ann.click(fight.tracker, "Next turn")
    for expected in ("Cultist 2 to act", "Eli to act", "Round 2: Dana to act"):
        assert expected in await fight.gm("/combat next")
    assert fight.channel_text(fight.ann).count("[Next turn]") == 1


async def test_a_double_click_passes_one_turn(fight):
    message, control = fight.tracker.control("Next turn")
    await fight.gm.click(fight.tracker, "Next turn")
    await fight.gm.press_id(message, control["custom_id"], refused=True)


async def test_a_player_acts_once_a_round(fight):
    await fight.ann("/attack pistol target:Cultist 1", 90)
    assert "acted" in fight.channel_text(fight.bob)
    await fight.ann.refused("/attack pistol target:Cultist 1")
    for _ in range(4):
        await fight.gm("/combat next")
    await fight.ann("/attack pistol target:Cultist 1", 90)


async def test_a_dodge_stands_for_the_round_and_takes_the_turn(fight):
    await fight.ann("/combat next")
    await fight.bob.click(await fight.gm("/attack Club target:Eli agent:Cultist 1"), "Dodge", 20, 25)
    await fight.gm("/combat next")
    await fight.gm("/attack Club target:Eli agent:Cultist 2", 24)
    assert (await fight.sheet("Eli")).hp == 12
    assert "Round 2: Dana" in await fight.gm("/combat next")
    assert "[Dodge]" in await fight.gm("/attack Club target:Eli agent:Cultist 2")


async def test_someone_who_has_fired_cannot_defend(fight):
    await fight.ann("/attack pistol target:Cultist 1", 90)
    await fight.gm("/attack Club target:Dana agent:Cultist 1", 20, 3)
    assert (await fight.sheet("Dana")).hp == 9


async def test_the_tracker_rolls_for_the_stunned(fight):
    await fight.gm("/damage 6 target:Eli")
    await fight.bob.refused("/attack pistol target:Cultist 1")
    await fight.gm("/combat next")
    await fight.gm("/combat next")
    assert "Round 2: Dana" in await fight.gm("/combat next", 60)
    assert (await fight.sheet("Eli")).conditions == {}


async def test_the_stun_test_is_taken_once_a_turn(fight):
    failed = await fight.bob.click(await fight.bob("/damage 6"), "CON test", 90)
    await fight.bob.click(failed, "CON test", refused=True)


async def test_suppression_ends_with_its_holders_turn(fight):
    blast = await fight.gm("/attack grenade target:Dana, Eli agent:Cultist 1", 90)
    await fight.ann.click(blast, "Dana: Take cover")
    assert "suppressed" in (await fight.sheet("Dana")).conditions
    await fight.ann("/combat next")
    assert [set((await fight.sheet(name)).conditions) for name in ("Dana", "Eli")] == [set(), {"suppressed"}]


@pytest.mark.parametrize(
    "fate", ["/damage 9 target:Cultist 1", "/npc remove Cultist 1", "/combat leave Cultist 1"]
)
async def test_the_tracker_frees_whoever_has_no_holder(fight, fate):
    await fight.bob.click(
        await fight.gm("/attack Unarmed action:pin target:Eli agent:Cultist 1"), "Take it", 30
    )
    await fight.gm(fate)
    assert "Cultist 2 to act" in await fight.gm("/combat next")
    assert (await fight.sheet("Eli")).conditions == {}


async def test_joining_and_leaving_in_mid_round(fight):
    await fight.ann("/combat next")
    await fight.agent(fight.cat, "Fay", DEX=18)
    assert "Cultist 1 to act" in await fight.cat("/combat join")
    await fight.cat.refused("/combat join")
    assert "Fay to act" in await fight.gm("/combat next")
    assert "Cultist 2 to act" in await fight.cat("/combat leave")


async def test_with_everyone_down_the_combat_can_go_on_or_end(fight):
    await fight.gm("/damage 20 target:Dana, Eli, Cultist 1, Cultist 2")
    tracker = await fight.gm("/combat next")
    assert "Round 2" in tracker
    assert "to act" not in tracker
    assert "Combat over" in await fight.gm("/combat end")


async def test_the_end_clears_passing_conditions_only(fight):
    await fight.ann("/attack pistol action:aim")
    await fight.ann("/agent condition exhausted")
    await fight.ann.refused("/combat end")
    await fight.gm.refused("/combat start")
    await fight.gm("/combat end")
    assert (await fight.sheet("Dana")).conditions == {"exhausted": 0}
    await fight.gm.refused("/combat next")


async def test_with_no_handler_any_player_runs_it(room):
    await room.ann.refused("/combat start")
    await room.agent(room.ann, "Dana", DEX=15)
    await room.agent(room.bob, "Eli")
    await room.bob("/combat start")
    assert "Eli to act" in await room.bob("/combat next")
    await room.ann.at(room.guild.create_text_channel("elsewhere")).refused("/combat next")
