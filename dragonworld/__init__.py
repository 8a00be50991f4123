"""Wiring, the server, the world and the rules."""
