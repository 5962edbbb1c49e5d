"""Commands a second with 50 in flight over 200 servers, and the p99 of one at a time."""

from pathlib import Path
from statistics import median

from benchmarks.measuring import disk_sync, load, running, table, verdict
from benchmarks.seeding import seed
from benchmarks.workloads import Workloads
from tests.loopback import server_id

SERVERS = [server_id(number) for number in range(1, 201)]
PLAYERS, COUNT, ROUNDS = 20, 2000, 5
# A workload, its name, its goal as a share of the floor, and whether it always writes.
WORK = [
    ("dice", "`/roll` dice", 0.8, False),
    ("skill", "`/roll` a skill from a sheet", 0.7, False),
    ("autocomplete", "autocomplete", 0.7, False),
    ("fresh_skill", "`/roll` a skill, most rolls marking it", 0.5, True),
    ("san", "`/san`", 0.5, True),
    ("attack", "`/attack`", 0.5, True),
    ("home", "`/home`", 0.5, True),
    ("projection", "projection click", 0.5, True),
]


async def main(folder: Path, url: str, database: str) -> None:
    await seed(url, SERVERS, agents=PLAYERS, npcs=1)
    async with (
        running("floor", folder, SERVERS) as floor,
        running("orm", folder, SERVERS) as orm,
        running("dgbot", folder, SERVERS, url) as bot,
    ):
        empty, usual, ours = (Workloads(each.discord, SERVERS, PLAYERS) for each in (floor, orm, bot))
        for warm in (empty.empty, usual.orm, ours.autocomplete):
            await load(await warm(500))
        await load(
            await ours.skill(len(SERVERS) * PLAYERS * 6)
        )  # as in mid-session, most failures are marked
        baseline = median([(await load(await usual.orm(500))).per_second for _ in range(3)])
        rows, waits, floors, sync = [], [], [], disk_sync(folder)
        for key, name, goal, writes in WORK:
            # The floor is measured next to each round, so that a noisy moment weighs on both.
            pairs = []
            for _ in range(ROUNDS):
                jobs = await getattr(ours, key)(COUNT)
                pairs.append(
                    ((await load(jobs)).per_second, (await load(await empty.empty(COUNT))).per_second)
                )
            rate, share = median(own for own, _ in pairs), median(own / bare for own, bare in pairs)
            floors += [bare for _, bare in pairs]
            beats = f"{rate / baseline:.1f} ({verdict(rate >= 5 * baseline)})" if writes else ""
            rows.append((name, f"{rate:,.0f}", f"{share:.2f}", goal, verdict(share >= goal), beats))
            own = (await load(await getattr(ours, key)(1000), 1)).p99
            bare = (await load(await empty.empty(1000), 1)).p99
            allowed = 5 * bare + sync * (writes or key == "skill")
            waits.append(
                (
                    name,
                    f"{own * 1000:.2f}",
                    f"{own / bare:.1f}",
                    f"{allowed * 1000:.2f}",
                    verdict(own <= allowed),
                )
            )
    table(
        f"Throughput on {database}",
        ("Work", "A second", "Of the floor", "Goal", "", "Times the ORM baseline (goal 5)"),
        rows,
    )
    print(f"\nFloor: {median(floors):,.0f} a second. ORM baseline, on SQLite: {baseline:,.0f} a second.")
    table(f"One at a time on {database}", ("Work", "p99 ms", "Times the floor's", "Goal ms", ""), waits)
    print(f"\nOne disk sync, p99: {sync * 1000:.2f} ms.")
