"""A visitor's own devices: listing them, adding one, removing one, and the recovery code."""

import time
from contextlib import suppress
from functools import partial

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.hall import control
from parlour.hall.workers.client import HallClient
from parlour.store.hall.codes import MINUTES, Codes
from parlour.store.hall.members import Device, Members

_ADD = Entry("add", "Add a device", "shows a code to enter on it", key="a")
_RECOVERY = Entry("recovery", "Recovery code", "to write down, in case you lose every device", key="r")
_SHOWN = 30  # characters of a description: enough to tell fingerprints apart
_SURE = (Offer("remove", "remove it", ("y",)), Offer("keep", "keep it"))
_REPLACE = Text(
    "You have a recovery code already. A new one takes its place.",
    (Offer("replace", "make a new one", ("y",)), Offer(BACK, "keep the old one")),
)


def manage(visit: Visit, hall: HallClient) -> None:
    while True:
        with hall.database() as db:
            devices = Members(db).devices(visit.profile.player)
        chosen = visit.choose(partial(_menu, hall, devices))
        if chosen is None:
            return
        try:
            if chosen.action == _ADD.action:
                _add(visit, hall)
            elif chosen.action == _RECOVERY.action:
                show_recovery_code(visit, hall)
            else:
                _remove(visit, hall, devices[int(chosen.action)], len(devices))
        except ParlourError as error:
            visit.apologise(error)


def show_recovery_code(visit: Visit, hall: HallClient) -> None:
    name = visit.profile.player
    visit.front.announce("")  # the notice that offers this would cover the code
    with hall.database() as db:
        has_one = Codes(db).has_recovery_code(name)
    if has_one and visit.decide(_REPLACE) == BACK:
        return
    with hall.database() as db:
        code = Codes(db).issue_for_recovery(name)
    hall.ticket = hall.ticket._replace(could_lose_name=True)  # until they say that they have it
    advice = "Write it down, since it is not shown again. It works once, and whoever has it can play as you."
    text = "\n\n".join([f"The recovery code of {name} is\n{code}", advice, *_ways_to_use(visit, code)])
    visit.decide(Text(text, (Offer(BACK, "I have written it down"),)))
    with hall.database() as db:
        Codes(db).note_written_down(name)
    hall.ticket = hall.ticket._replace(could_lose_name=False)


def _menu(hall: HallClient, devices: list[Device]) -> Menu:
    entries = [_ADD]
    for number, device in enumerate(devices):
        use = "this one" if device.key == hall.ticket.key else _last_use(device)
        detail = f"{device.label}, {use}" if device.label and not device.is_browser else use
        entries.append(Entry(str(number), device.description[:_SHOWN], detail, gap=number == 0))
    entries.append(_RECOVERY._replace(gap=True))
    return Menu(f"The devices of {hall.ticket.name}", entries, footer="Choose a device to remove it")


def _last_use(device: Device) -> str:
    if device.last_used is None:
        return "not used lately"
    return time.strftime("last used %Y-%m-%d %H:%M", time.localtime(device.last_used))


def _add(visit: Visit, hall: HallClient) -> None:
    with hall.database() as db:
        Members(db).require_room_for_a_device(visit.profile.player)
        code = Codes(db).issue(visit.profile.player)
    limits = f"It works once, for {MINUTES} minutes. Whoever has it can play as you."
    visit.tell("\n\n".join([f"Your code is {code}", *_ways_to_use(visit, code), limits]))


def _ways_to_use(visit: Visit, code: str) -> list[str]:
    ways = []
    if visit.web_address:
        ways.append(f"To use it in a browser, open {visit.web_address}/name and choose I have a name.")
    if visit.front.keyboard:
        how = "From another terminal, connect to the same host and port, with the code after your name:"
        ways.append(f"{how}\n\nssh {visit.profile.player}+{code}@...")
    return ways


def _remove(visit: Visit, hall: HallClient, device: Device, count: int) -> None:
    name = visit.profile.player
    facts = "\n".join([device.description, *([] if device.is_browser else [device.label]), _last_use(device)])
    warning = "Any code of yours ends with it, the recovery code too."
    if visit.decide(Text(f"Remove this device?\n\n{facts}\n\n{warning}", _SURE)) != "remove":
        return
    with hall.database() as db:
        Members(db).remove_device(name, device.key)
    hall.ticket = hall.ticket._replace(could_lose_name=count == 2)
    with suppress(control.NotRunning):
        control.ask(hall.folder, "changed", f"{name} removed a device: {device.description}")
