"""The games' contract, the play loop, pages, records and chance. Nothing here does I/O."""
