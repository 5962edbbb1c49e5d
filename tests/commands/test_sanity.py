import pytest

from tests.rules.kit import moved


async def test_the_rulebooks_example_of_play(room):
    await room.appoint()
    await room.agent(room.ann, "Dana", armor=[{"name": "Kevlar vest", "rating": 3}])
    start = await room.sheet("Dana")
    await room.ann("/san 0/1d6 source:unnatural", 48)
    assert await room.sheet("Dana") == start

    loss = await room.ann("/san 1d6/1d10 source:unnatural", 95, 8)
    assert "SAN 60 → 52" in loss
    assert "Temporary insanity" in loss
    await room.restart()
    projected = await room.ann.pick(loss, "Project", "Sam", 2)
    assert "SAN 60 → 54" in projected
    dana = await room.sheet("Dana")
    assert moved(start, dana) == {"SAN": 54, "WP": 10, "Sam": 10}
    assert "temporary-insanity" in dana.conditions

    await room.gm("/npc add name:Thing weapon:3d6 skill:50")
    blow = await room.gm("/attack 3d6 target:Dana agent:Thing", 12, 6, 6, 5)
    assert "14" in blow.public
    assert "HP 12 → 0" in blow.public
    assert (await room.sheet("Dana")).dead


@pytest.mark.parametrize("loss", ["banana", "0/banana", "1/2/3"])
async def test_nonsense_changes_nothing(room, loss):
    await room.agent(room.ann, "Dana")
    assert "/san" in await room.ann.refused(f"/san loss:{loss} source:violence")


async def test_the_source_is_asked_before_any_die(room):
    await room.agent(room.ann, "Dana")
    question = await room.ann("/san 0/1d4")
    await room.bob.click(question, "Helplessness", refused=True)
    await room.ann.click(question, "Helplessness", 90, 3)
    dana = await room.sheet("Dana")
    assert (dana.san, dana.incidents) == (57, {"helplessness": 1})


async def test_a_preset_brings_its_source_and_counts_victims(room):
    await room.agent(room.ann, "Dana")
    await room.ann.refused("/san tortured extra_victims:2")
    await room.ann("/san killing in defence extra_victims:2", 90, 1)
    dana = await room.sheet("Dana")
    assert (dana.san, dana.incidents) == (57, {"violence": 1})


async def test_a_flat_loss_has_no_test_but_can_be_projected(room):
    await room.agent(room.ann, "Dana")
    loss = await room.ann("/san 1d4 source:violence", 3)
    assert "SAN 60 → 59" in await room.ann.pick(loss, "Project", "Kim", 2)


async def test_with_no_sheet_the_rating_is_typed(room):
    await room.ann.refused("/san 0/1d6")
    for person in (room.ann, room.ann.in_dm()):
        loss = await person("/san 0/1d6 san:50", 51, 5)
        assert "SAN 50 → 45" in loss
        assert "Temporary insanity" in loss
        assert "Project" not in loss
    assert await room.sheets() == {}


async def test_reaching_the_breaking_point_exactly_clears_the_marks(room):
    await room.agent(room.ann, "Dana", POW=10, san=41, incidents={"violence": 2})
    before = await room.sheet("Dana")
    assert "Breaking Point 40 → 30" in await room.ann("/san ambushed", 90)
    assert moved(before, await room.sheet("Dana")) == {"SAN": 40, "BP": 30, "disorders": 1, "violence": 0}


@pytest.mark.parametrize(("die", "disorders", "struck"), [(3, [], False), (1, ["Amnesia"], True)])
async def test_projection_averts_a_named_disorder_or_keeps_its_name(room, die, disorders, struck):
    await room.agent(room.ann, "Dana", san=50, motivations=[{"text": "Faith"}, {"text": "Duty"}])
    loss = await room.ann("/san 4 source:unnatural")
    await room.ann.pick(loss, "Name the disorder", "Amnesia")
    assert "Name the disorder" not in await room.ann.pick(loss, "Project", "Sam", die)
    dana = await room.sheet("Dana")
    assert [each.name for each in dana.disorders] == disorders
    assert [each.struck for each in dana.motivations] == [False, struck]


async def test_projection_reuses_the_adaptation_die_after_a_restart(room):
    await room.agent(room.ann, "Dana", incidents={"helplessness": 2})
    before = await room.sheet("Dana")
    loss = await room.ann("/san 3 source:helplessness", 5)
    await room.restart()
    await room.ann.pick(loss, "Project", "Sam", 2)
    after = await room.sheet("Dana")
    assert moved(before, after) == {"SAN": 59, "helplessness": 3, "POW": 7, "WP": 7, "Sam": 10}


async def test_the_owner_may_project_from_san_0(room):
    await room.appoint()
    await room.agent(room.ann, "Dana", san=2, breaking_point=0)
    loss = await room.ann("/san 3 source:unnatural")
    assert "Permanent insanity" in loss
    await room.ann.refused("/san 0/1 source:unnatural")
    await room.bob.pick(loss, "Project", "Sam", refused=True)
    await room.ann.pick(loss, "Project", "Sam", 2)
    dana = await room.sheet("Dana")
    assert (dana.san, dana.disorders, dana.in_play) == (1, (), True)


async def test_projection_is_taken_once(room):
    await room.agent(room.ann, "Dana")
    loss = await room.ann("/san 4 source:unnatural")
    message, control = loss.control("Project")
    await room.ann.pick(loss, "Project", "Sam", 1)
    await room.ann.press_id(message, control["custom_id"], values=["1"], refused=True)
    assert (await room.sheet("Dana")).san == 57


async def test_projection_outlasts_a_wound_but_not_a_change_of_wp(room):
    await room.agent(room.ann, "Dana")
    loss = await room.ann("/san 4 source:unnatural")
    await room.ann("/damage 2")
    await room.ann.pick(loss, "Project", "Sam", 1)
    assert (await room.sheet("Dana")).hp == 10
    loss = await room.ann("/san 4 source:unnatural")
    await room.ann("/rest kind:motivation")
    assert "Too late" in await room.ann.pick(loss, "Project", "Sam", refused=True)


async def test_repression_ends_insanity_and_closes_projection(room):
    await room.agent(room.ann, "Dana")
    before = await room.sheet("Dana")
    loss = await room.ann("/san 5 source:unnatural")
    assert "closes projection" in loss
    assert "Project onto" not in await room.ann.pick(loss, "Repress", "Kim", 3, 54)
    dana = await room.sheet("Dana")
    assert moved(before, dana) == {"SAN": 55, "WP": 9, "Kim": 9}
    assert "temporary-insanity" not in dana.conditions


async def test_a_bond_broken_by_projection_calls_for_its_own_test(room):
    await room.agent(room.ann, "Dana", CHA=3)
    projected = await room.ann.pick(await room.ann("/san 3 source:unnatural"), "Project", "Sam", 3)
    test = await room.ann.click(projected, "a Bond broken", 90, 2)
    assert "<Sam" not in test
    dana = await room.sheet("Dana")
    assert (dana.san, dana.incidents, dana.bonds[0].score) == (58, {"helplessness": 1}, 0)


async def test_in_a_group_each_projects_alone(room):
    await room.appoint()
    await room.agent(room.ann, "Dana")
    await room.agent(room.bob, "Eli")
    call = await room.gm("/handler call test:0/1d6 source:unnatural")
    losses = await room.gm.click(call, "roll for the rest", 90, 3, 90, 4)
    await room.bob.pick(losses, "Eli: Project", "Sam", 1)
    await room.ann.pick(losses, "Dana: Project", "Sam", 3)
    assert {name: each.san for name, each in (await room.sheets()).items()} == {"Dana": 60, "Eli": 57}


async def test_each_teammate_tests_once_for_bonding(room):
    for player, name in ((room.ann, "Dana"), (room.bob, "Eli"), (room.cat, "Fay")):
        await room.agent(player, name)
    before = await room.sheet("Eli")
    loss = await room.ann("/san 5 source:unnatural")
    await room.ann.click(loss, "bonding", refused=True)
    await room.bob.click(loss, "bonding", 90, 3, 1)
    await room.bob.click(loss, "bonding", refused=True)
    await room.cat.click(loss, "bonding", 10)
    assert moved(before, await room.sheet("Eli")) == {"Dana": 6, "Fay": 6, "Sam": 9, "Kim": 11}
    assert len((await room.sheet("Fay")).bonds) == 2


async def test_a_creature_with_no_san_has_none_to_lose(room):
    await room.appoint()
    await room.gm("/npc import", text="Crawler\nSTR 20 CON 20 DEX 10 POW 10\nHP 20 WP 10")
    assert "no SAN" in await room.gm.refused("/san 0/1d6 source:violence agent:Crawler")
