"""Languages, letters and word lists."""
