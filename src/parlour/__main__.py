"""`python -m parlour`"""

from parlour.cli.main import parlour

parlour()
