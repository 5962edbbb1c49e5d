import pytest


@pytest.fixture
async def scene(room):
    """Dana (STR 14, Firearms 50), Eli, and a Cultist with 30 HP and a club at 50."""
    await room.appoint()
    await room.agent(room.ann, "Dana", STR=14, skills={"Firearms": 50})
    await room.agent(room.bob, "Eli")
    await room.gm("/npc add name:Cultist hp:30 weapon:Club skill:50")
    await room.gm("/npc reveal Cultist")
    return room


async def hp(room, name="Cultist"):
    return (await room.sheet(name)).hp


async def test_armor_piercing(scene):
    await scene.gm("/agent gear item:Tactical body armor agent:Cultist")
    await scene.ann("/attack Carbine target:Cultist", 40, 8)
    assert await hp(scene) == 24


async def test_the_str_bonus_is_added_once(scene):
    prompt = await scene.ann("/attack Unarmed target:Cultist")
    await scene.ann.click(prompt, "Take it", refused=True)
    await scene.gm.click(prompt, "Take it", 30, 3)
    assert await hp(scene) == 27


async def test_a_stat_blocks_damage_already_holds_its_bonus(scene):
    await scene.gm(
        "/npc import", text="Brute\nSTR 18 CON 12 DEX 10\nHP 15\nATTACKS: Unarmed 50%, damage 1D4+1."
    )
    await scene.bob.click(await scene.gm("/attack Unarmed target:Eli agent:Brute"), "Take it", 30, 3)
    assert await hp(scene, "Eli") == 8


@pytest.mark.parametrize(("roll", "left"), [(35, 0), (57, 6)])
async def test_a_critical_doubles_lethality_and_its_damage(scene, roll, left):
    shot = await scene.ann("/attack Very heavy rifle target:Cultist", 33, roll)
    assert await hp(scene) == left
    assert ("killing in defence" in shot) == (left == 0)


@pytest.mark.parametrize(
    ("mode", "ammo"),
    [("single", 29), ("short-burst", 27), ("long-burst", 25), ("short-spray", 20), ("long-spray", 10)],
)
async def test_ammunition_by_mode(scene, mode, ammo):
    await scene.ann("/agent gear item:Carbine")
    assert f"30 → {ammo}" in await scene.ann(f"/attack Carbine target:Cultist mode:{mode}", 90)
    assert (await scene.sheet("Dana")).weapons[0].ammo == ammo


async def test_an_empty_gun_must_be_reloaded(scene):
    await scene.ann("/agent gear item:Medium pistol ammo:1")
    await scene.ann("/attack pistol target:Cultist", 90)
    assert "reload" in await scene.ann.refused("/attack pistol target:Cultist")
    await scene.ann("/attack pistol action:reload")
    dana = await scene.sheet("Dana")
    assert (dana.weapons[0].ammo, dana.marks) == (15, {"Firearms"})


async def test_what_cannot_be_done_is_refused(scene):
    for line in (
        "/attack pistol target:Cultist range:76",
        "/attack pistol target:Cultist mode:short-burst",
        "/attack pistol target:Cultist, Eli",
        "/attack pistol target:Cultist armor:0",
        "/attack Knife target:Cultist ammunition:hollow-point",
        "/attack Garrote target:Cultist",
        "/attack Two-handed sword target:Cultist",
        "/attack RPG target:Cultist",
        "/attack Unarmed action:escape",
        "/attack banana target:Cultist",
    ):
        await scene.ann.refused(line)


async def test_aim_serves_one_attack_and_is_lost_to_a_wound(scene):
    await scene.ann("/attack pistol action:aim")
    assert "vs 70" in await scene.ann("/attack pistol target:Cultist", 90)
    assert "vs 50" in await scene.ann("/attack pistol target:Cultist", 90)
    await scene.ann("/attack pistol action:aim")
    await scene.ann("/damage 1")
    assert "vs 50" in await scene.ann("/attack pistol target:Cultist", 90)


async def test_cover_stops_a_kill_and_a_called_shot_ignores_it(scene):
    await scene.ann("/attack L15 target:Cultist cover:4", 40, 12)
    await scene.ann("/attack L15 target:Cultist cover:4", 40, 9)
    assert await hp(scene) == 15
    await scene.ann("/attack pistol target:Cultist cover:4 called:half-covered", 30, 5)
    assert await hp(scene) == 10


async def test_a_grenade_rolls_lethality_for_each_and_suppresses_survivors(scene):
    blast = await scene.gm("/attack grenade target:Dana, Eli agent:Cultist", 50, 23, 15)
    assert (await hp(scene, "Dana"), await hp(scene, "Eli")) == (8, 0)
    assert "Eli: Take cover" not in blast
    await scene.ann.click(blast, "Dana: Stand firm")
    dana = await scene.sheet("Dana")
    assert (dana.san, dana.conditions, dana.incidents) == (59, {}, {})


async def test_a_miss_still_suppresses(scene):
    await scene.gm("/agent set field:violence value:3 agent:Eli")
    blast = await scene.gm("/attack grenade target:Dana, Eli agent:Cultist", 51)
    await scene.ann.click(blast, "Dana: Take cover")
    await scene.bob.click(blast, "Eli: Stand firm")
    assert [(each.san, each.conditions) for each in (await scene.sheets()).values() if not each.npc] == [
        (60, {})
    ] * 2


@pytest.mark.parametrize(
    ("answer", "dice", "eli", "cultist"),
    [
        ("Take it", (40, 4), 8, 30),
        ("Dodge", (20, 25), 12, 30),
        ("Dodge", (40, 25, 4), 8, 30),
        ("Fight back", (20, 35, 4), 12, 27),
        ("Fight back", (60, 70), 12, 30),
    ],
)
async def test_answers_to_a_club(scene, answer, dice, eli, cultist):
    prompt = await scene.gm("/attack Club target:Eli agent:Cultist")
    await scene.ann.click(prompt, answer, refused=True)
    await scene.bob.click(prompt, answer, *dice)
    assert (await hp(scene, "Eli"), await hp(scene)) == (eli, cultist)


async def test_a_handler_answers_for_an_absent_player_after_a_restart(scene):
    prompt = await scene.gm("/attack Club target:Eli agent:Cultist")
    await scene.restart()
    assert "Disarmed" in await scene.gm.pick(prompt, "another way", "Disarm", 20, 35)


async def test_the_unaware_and_the_insane_cannot_defend(scene):
    await scene.gm("/attack Club target:Eli agent:Cultist surprise:True", 70, 2)
    await scene.bob("/agent condition temporary-insanity")
    await scene.gm("/attack Club target:Eli agent:Cultist", 40, 2)
    assert await hp(scene, "Eli") == 6


async def test_shooting_a_teammate_waits_for_their_player(scene):
    await scene.bob.click(await scene.ann("/attack pistol target:Eli"), "Refuse")
    prompt = await scene.ann("/attack pistol target:Eli")
    await scene.ann.click(prompt, "Allow", refused=True)
    await scene.bob.click(prompt, "Allow", 40, 3)
    assert await hp(scene, "Eli") == 9


async def pin_eli(scene):
    await scene.bob.click(
        await scene.gm("/attack Unarmed action:pin target:Eli agent:Cultist"), "Take it", 30
    )


async def test_the_pinned_can_only_escape(scene):
    await pin_eli(scene)
    await scene.bob.refused("/attack pistol target:Cultist")
    await scene.gm("/attack Club target:Eli agent:Cultist", 70, 2)
    assert await hp(scene, "Eli") == 10
    assert "Still pinned" in await scene.bob("/attack Unarmed action:escape", 30, 45)
    await scene.bob("/attack Unarmed action:escape", 60, 45)
    assert (await scene.sheet("Eli")).conditions == {}


@pytest.mark.parametrize("fate", ["/damage 29 target:Cultist", "/npc remove Cultist"])
@pytest.mark.parametrize("action", ["escape", "reload"])
async def test_a_pin_ends_when_its_holder_is_down_or_gone(scene, fate, action):
    await scene.bob("/agent gear item:Medium pistol")
    await pin_eli(scene)
    await scene.gm(fate)
    await scene.bob(f"/attack pistol action:{action}")
    assert (await scene.sheet("Eli")).conditions == {}


@pytest.mark.parametrize(
    ("weapon", "dice", "conditions"),
    [
        ("Pepper spray can", (), {"sprayed": 0}),
        ("Tear gas (thrown)", (), {"gassed": 0}),
        ("Flash-bang (thrown)", (4,), {"dazzled": 4, "stunned": 0}),
        ("CED pistol", (17,), {"shocked": 17}),
        ("Shotgun (nonlethal)", (1,), {"stunned": 0}),
    ],
)
async def test_less_lethal_weapons(scene, weapon, dice, conditions):
    await scene.ann(f"/attack {weapon} target:Cultist", 20, *dice)
    assert (await scene.sheet("Cultist")).conditions == conditions


async def test_a_kill_brings_its_san_test(scene):
    await scene.gm("/npc add name:Guard x2")
    await scene.gm("/npc reveal Guard")
    burst = await scene.ann("/attack smg mode:short-spray target:Guard 1, Guard 2", 40, 5, 99)
    await scene.ann.click(burst, "killing in defence", 90, 2)
    assert (await scene.sheet("Dana")).san == 57


@pytest.mark.parametrize(
    ("setting", "value"), [("edition", "handbook"), ("autofire", "bursts"), ("autofire", "standard")]
)
async def test_a_bare_lethality_rating_is_no_burst(room, setting, value):
    await room.setting(setting, value)
    card = await room.ann("/attack L15 skill:50 target:Ghoul, Wolf", 40, 21, 22)
    assert "Wolf: 4 damage" in card
    assert "Suppressed" not in card


async def test_with_no_sheet_the_skill_is_a_rating(room):
    await room.ann.refused("/attack 1d10")
    for person in (room.ann, room.ann.in_dm()):
        assert "8 damage" in await person("/attack L15 skill:55", 41, 26)
        assert "5 gets through" in await person("/attack 1d10 skill:55 armor:3", 41, 8)
    assert await room.sheets() == {}
