"""Parlour over SSH."""
