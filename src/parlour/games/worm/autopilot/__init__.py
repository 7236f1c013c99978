"""The parts of the worm's autopilot, which `bot.py` puts together."""
