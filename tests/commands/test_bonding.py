"""A second catastrophe raises the Bond already held with a teammate, whatever it has come to be called."""

import pytest

FAILS = 90


@pytest.fixture
async def team(room):
    await room.agent(room.ann, "Dana", bonds=("Sam",))
    await room.agent(room.bob, "Eli Marsh")
    return room


async def scores(room):
    return [bond.score for bond in (await room.sheet("Dana")).bonds]


@pytest.mark.parametrize(
    "edits",
    [
        (),
        (("bob", "/agent set field:name value:Agent WILLOW"),),
        (("ann", "/bond set bond:Eli name:The rookie"),),
        (("bob", "/agent set field:name value:WILLOW"), ("ann", "/bond set bond:Eli name:The rookie")),
    ],
)
async def test_a_rename_makes_no_second_bond(team, edits):
    await team.ann("/bond team", FAILS, 2)
    assert await scores(team) == [10, 6]
    for who, line in edits:
        await getattr(team, who)(line)
    await team.ann("/bond team", FAILS, 3)
    assert await scores(team) == [9, 9]


@pytest.mark.parametrize("name", ["eli", "MARSH, ELI", "Eli Marsh (partner)"])
async def test_a_bond_typed_by_hand_is_recognised(team, name):
    await team.ann(f"/bond add name:{name} score:5 delta_green:True")
    await team.ann("/bond team", FAILS, 3)
    assert await scores(team) == [11, 8]


async def test_part_of_a_name_that_fits_two_agents_is_neither(team):
    await team.agent(team.cat, "Eli Ortiz")
    await team.ann("/bond add name:Eli score:5 delta_green:True")
    await team.ann("/bond team teammates:Eli Marsh", FAILS, 3)
    assert await scores(team) == [9, 5, 6]


async def test_a_removed_bond_leaves_its_name_to_no_other(team):
    await team.ann("/bond add name:Eli Marsh score:5 delta_green:True")
    await team.ann("/bond remove Eli")
    await team.ann("/bond add name:A-Cell score:4 delta_green:True")
    await team.ann("/bond team", FAILS, 3)
    assert await scores(team) == [9, 4, 6]
