"""The screens that only a hall has."""
