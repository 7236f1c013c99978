"""What a hall keeps about its people."""
