"""The game contract, matches, records, chance and frames. Nothing here does I/O."""
