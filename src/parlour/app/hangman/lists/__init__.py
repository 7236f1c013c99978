"""A hall's word lists: making one, playing one by its code, and following how that goes."""
