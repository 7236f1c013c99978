"""Two people on one machine: the invitation, and the link between them."""
