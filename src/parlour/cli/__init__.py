"""The commands, one module each. Only this package sees all the others."""
