"""The title menu and the addresses, from one table of routes."""
