"""The hall: names, seats and a process for each visitor. Only `ssh` and `ssh_session` know how they came."""
