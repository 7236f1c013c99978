"""Two people on one machine: the invitation, and the connection between them."""
