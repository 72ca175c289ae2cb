"""The text of "How ratings work". Every figure in it comes from the system itself."""
