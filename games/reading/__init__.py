"""Readers that turn a file of games or players into plain records, with no database."""
