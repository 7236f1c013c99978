"""Visitors' processes: `fork_server` makes them, `processes` is the hall's side, and `client` theirs."""
