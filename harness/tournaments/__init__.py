"""Plays dealt tournaments with bots, and checks the record that they leave."""
