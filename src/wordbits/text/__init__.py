"""Text to words: the rules, and a fast way of applying them to many texts."""
