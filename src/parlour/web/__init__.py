"""The front end for browsers, and the hall's second door.

`server`, `browser_session`, `guards` and `public` run in the hall's process. `front` and `pages` run in each
visitor's, and load no aiohttp. Between the two go the `lines`.
"""
