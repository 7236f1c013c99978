"""A teacher and pupils who speak to the door for browsers with no browser."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp


class Person:
    def __init__(self, client, url):
        self.client, self.url, self.page = client, url, {}

    async def open(self, place):
        """Load the page, which sets the cookie, and connect."""
        async with self.client.get(self.url + place) as response:
            await response.read()
        self.socket = await self.client.ws_connect(f"{self.url}/socket?place={place}", origin=self.url)
        return await self.until(lambda page: "actions" in page)

    async def until(self, is_wanted):
        async with asyncio.timeout(20):
            while not is_wanted(page := await self.socket.receive_json()):
                pass
        self.page = page
        return page

    async def do(self, action, is_wanted=None):
        """Act, and wait for a page that differs in more than a notice, or else for one that is wanted."""
        before = {**self.page, "notice": None}
        await self.socket.send_str(f"do {action}")
        return await self.until(
            is_wanted or (lambda page: "actions" in page and {**page, "notice": None} != before)
        )

    async def upload(self, data, name="", **settings):
        settings = {"params": {"file": name}, "headers": {"Origin": self.url}, **settings}
        async with self.client.post(f"{self.url}/answer", data=data, **settings) as response:
            return response.status, await response.text()

    async def begin_a_list(self, name):
        await self.open("/lists/new")
        await self.do("name")
        await self.do(f"answer {name}", lambda page: page.get("many_lines"))

    async def make_a_list(self, name, text):
        """Take a name and keep a list. Returns the place at which it is played."""
        await self.begin_a_list(name)
        await self.upload(text.encode())
        await self.until(lambda page: page["kind"] == "menu")
        await self.do("keep-list")
        await self.do("answer Week 3")
        return self.page["place"].replace("/lists/", "/list/")

    async def join(self, place, name):
        await self.open(place)
        await self.do(f"answer {name}", lambda page: page["kind"] == "play")

    async def spell(self, letters):
        """Play those of these letters that are on offer."""
        for letter in letters:
            if f"type {letter}" in self.page["actions"]:
                await self.do(f"type {letter}")


@asynccontextmanager
async def person(url):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as client:
        yield Person(client, url)
