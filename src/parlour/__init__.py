"""Classic Unix terminal games. The public names are in `parlour.api`."""

__version__ = "1.2.0"
