"""The hall: a server that admits visitors, and runs a process for each. It knows nothing of games."""
