"""The hall's door for SSH."""
