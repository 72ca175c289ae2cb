"""What presets share of "How ratings work". Every figure comes from the system itself."""
