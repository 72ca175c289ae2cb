"""Readers that turn a file of games or players into plain records, with no database.

Start from `read_games` in game_files and `read_roster` in roster; records holds what they return.
"""
