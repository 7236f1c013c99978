"""What outlives a process: scores, records and settings."""
