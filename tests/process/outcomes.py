"""What an admin sees of a `dgbot` command."""

import asyncio


async def refusal(process, *arguments):
    """It must fail, and end on one line that says why, with no traceback."""
    status, output = await process.run(*arguments)
    lines = [line for line in output.splitlines() if " INFO " not in line]
    assert status == 1 and len(lines) == 1 and lines[0].startswith("dgbot: "), output
    return lines[0]


async def success(process, *arguments):
    status, output = await process.run(*arguments)
    assert status == 0, output
    return output


async def health_becomes(process, words):
    async with asyncio.timeout(90):
        while words not in (answer := await process.run("health"))[1]:
            assert "Traceback" not in answer[1], answer
    assert (answer[0] == 0) == words.startswith("Connected")
