"""Python's types for Java's values and exceptions."""
