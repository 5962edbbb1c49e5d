import operator
import random
from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import parse, roll
from bot.dice.distribution import TooCostly, distribution, explosion_depth
from bot.rules.odds.dice import dice_odds

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def chances(weights):
    whole = sum(weights.values())
    return {total: Fraction(weight, whole) for total, weight in weights.items() if weight}


@st.composite
def pools(draw):
    """A pool's notation, and a function from the depth of explosions to icepool's die for it."""
    count, sides = draw(st.integers(1, 5)), draw(st.integers(3, 8))
    once, always = (draw(st.sets(st.integers(1, sides), max_size=most)) for most in (2, 1))
    select = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"][: 5 if count > 1 else 3]))
    number = draw(st.integers(1, count - select.startswith("d")))
    explode = not select and count < 3 and draw(st.booleans())
    text = f"{count}d{sides}" + "".join([f"ro{n}" for n in once] + [f"rr{n}" for n in always])

    def build(depth):
        clear = icepool.d(sides).reroll(always, depth="inf")
        die = icepool.d(sides).map(lambda face: clear if face in once | always else face)
        die = die.explode([sides], depth=depth) if explode else die
        if not select:
            return count @ die
        keep = die.highest if select in ("kh", "dl") else die.lowest
        return keep(count, number if select[0] == "k" else count - number)

    return text + "!" * explode + (select and f"{select}{number}"), build


def joined(sign, left, right):
    return f"({left[0]}){sign}({right[0]})", lambda depth: OPERATORS[sign](left[1](depth), right[1](depth))


constants = st.integers(1, 9).map(lambda number: (str(number), lambda depth: icepool.Die([number])))
expressions = st.recursive(
    pools(),
    lambda inner: (
        st.builds(joined, st.sampled_from("+-"), inner, inner)
        | st.builds(joined, st.sampled_from("+-*/"), inner, constants)
        | st.builds(joined, st.just("*"), inner, st.just(("1d4-2", lambda depth: icepool.d(4) - 2)))
    ),
    max_leaves=3,
)


@given(expressions)
def test_distributions_equal_icepools(case):
    text, build = case
    expression = parse(text)
    assert chances(distribution(expression)) == chances(build(explosion_depth(expression)))


def test_long_sums_equal_icepools():
    assert chances(distribution(parse("9d30-7d40"))) == chances(9 @ icepool.d(30) - 7 @ icepool.d(40))


@pytest.mark.parametrize(
    ("suffix", "kept"),
    [("k2", slice(-2, None)), ("kl3", slice(3)), ("dl1", slice(1, None)), ("dh1", slice(-1))],
)
def test_each_explosion_is_a_die_to_keep_or_drop(suffix, kept):
    expression = parse(f"2d4!{suffix}")
    depth = explosion_depth(expression)
    runs = [(*[4] * tops, last) for tops in range(depth + 1) for last in range(1, 4 + (tops == depth))]
    expected = Counter()
    for first in runs:
        for second in runs:
            expected[sum(sorted(first + second)[kept])] += Fraction(1, 4 ** len(first + second))
    assert chances(distribution(expression)) == expected


@pytest.mark.parametrize("text", ["3d4ro1rr2!k2", "3d6ro6!dl1", "(2d6rr1-1d8)/2"])
def test_the_roller_agrees(text):
    expression, rng, rolls = parse(text), random.Random(1), 8000
    seen = Counter(roll(expression, rng).total for _ in range(rolls))
    for total, chance in chances(distribution(expression)).items():
        assert seen[total] / rolls == pytest.approx(chance, abs=0.02)


@pytest.mark.parametrize(("text", "depth"), [("3d6", 0), ("1d10!", 5), ("1d100!+1d6!", 7), ("1d6rr6!", 0)])
def test_explosions_are_followed_to_one_in_a_million(text, depth):
    assert explosion_depth(parse(text)) == depth


def test_a_hundred_d100():
    weights = distribution(parse("100d100"))
    assert sum(weights.values()) == 100**100
    # Stars and bars, less the ways in which some dice pass 100.
    assert weights[5050] == sum((-1) ** k * comb(100, k) * comb(5049 - 100 * k, 99) for k in range(50))


@pytest.mark.parametrize("text", ["1000d1000", "100d100k50", "100d100*100d100", "1000d2!"])
def test_costly_dice_are_refused_by_the_limit(text):
    with pytest.raises(TooCostly, match="100,000 possible totals"):
        distribution(parse(text))


def test_a_summary():
    odds = dice_odds(parse("2d6"), 10)
    assert (odds.lowest, odds.highest, odds.mean, odds.median) == (2, 12, 7, 7)
    assert odds.deviation == pytest.approx((35 / 6) ** 0.5)
    assert odds.asked == (10, Fraction(3, 36), Fraction(6, 36))


def test_many_totals_share_bars():
    odds = dice_odds(parse("1d1000"))
    assert list(odds.bars.values()) == [0.01] * 100
    assert [row.total for row in odds.rows] == [10, 50, 100, 250, 500, 750, 900, 950, 990]
