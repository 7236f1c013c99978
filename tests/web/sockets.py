"""Speaking to the door for browsers with no browser."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp


def get(url, **settings):
    async def fetch():
        async with aiohttp.request("GET", url, **settings) as response:
            await response.read()
            return response

    return asyncio.run(fetch())


@asynccontextmanager
async def connected(url, place="/", **settings):
    async with aiohttp.ClientSession() as client:
        yield await client.ws_connect(f"{url}/socket?place={place}", **{"origin": url, **settings})


async def page_of(line, *kinds):
    async with asyncio.timeout(20):
        while (page := await line.receive_json())["kind"] not in kinds:
            pass
    return page
