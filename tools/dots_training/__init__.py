"""The parts of tools/train_dots.py."""
