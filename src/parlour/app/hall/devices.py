"""A visitor's own devices: listing them, adding one and removing one."""

from contextlib import suppress
from functools import partial

from parlour.app.visit import Visit
from parlour.core.errors import ParlourError
from parlour.core.pages import Entry, Menu, Offer, Text
from parlour.hall import control
from parlour.hall.workers.client import HallClient
from parlour.store.hall import codes
from parlour.store.hall.names import MOST_DEVICES, Device, Names

_ADD = Entry("add", "Add a device", "shows a code to enter on it", key="a")
_SHOWN = 23  # characters of a description: enough to tell fingerprints apart
_SURE = (Offer("remove", "remove it", ("y",)), Offer("keep", "keep it"))


def manage(visit: Visit, hall: HallClient) -> None:
    name, names = visit.profile.player, Names(hall.folder)
    while True:
        devices = names.devices(name)
        chosen = visit.choose(partial(_menu, hall, devices))
        if chosen is None:
            return
        try:
            if chosen.action == _ADD.action:
                _add(visit, hall, len(devices))
            else:
                _remove(visit, hall, devices[int(chosen.action)])
        except ParlourError as error:
            visit.apologise(error)
        except OSError as error:
            visit.tell(f"Sorry, the hall cannot write that down: {error.strerror}")


def _menu(hall: HallClient, devices: list[Device]) -> Menu:
    entries = [_ADD]
    for number, device in enumerate(devices):
        notes = [device.label, "this one"] if device.key == hall.ticket.key else [device.label]
        detail = ", ".join(filter(None, notes))
        entries.append(Entry(str(number), device.description[:_SHOWN], detail, gap=number == 0))
    return Menu(f"The devices of {hall.ticket.name}", entries, footer="Choose a device to remove it")


def _add(visit: Visit, hall: HallClient, count: int) -> None:
    if count >= MOST_DEVICES:
        raise ParlourError(f"a name can have at most {MOST_DEVICES} devices; remove one first")
    name = visit.profile.player
    code = codes.issue(hall.folder, name)
    ways = []
    if address := hall.ticket.web_address:
        ways.append(f"In the other browser, open {address}/name and choose I have a name.")
    if visit.front.keyboard:
        how = "From another terminal, connect to the same host and port, with the code after your name:"
        ways.append(f"{how}\n\nssh {name}+{code}@...")
    limits = f"It works once, for {codes.MINUTES} minutes. Whoever has it can play as you."
    visit.tell("\n\n".join([f"Your code is {code}", *ways, limits]))


def _remove(visit: Visit, hall: HallClient, device: Device) -> None:
    name = visit.profile.player
    if visit.decide(Text(f"Remove this device?\n\n{device.description}\n{device.label}", _SURE)) == "remove":
        Names(hall.folder).remove(name, device.key)
        codes.cancel(hall.folder, name)  # that device may have asked for it
        with suppress(control.NotRunning):
            control.ask(hall.folder, "changed", f"{name} removed a device: {device.description}")
