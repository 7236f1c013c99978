"""What a hall keeps about its people: hall.db, and the folder around it."""
