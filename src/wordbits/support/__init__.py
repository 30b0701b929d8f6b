"""What the lesson stands on but is not about: checks on input, paths and progress bars."""
