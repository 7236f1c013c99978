"""The command line: a module for each command, which parses its words and ends in one call."""
