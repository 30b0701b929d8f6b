"""What a teacher hands to a class."""
