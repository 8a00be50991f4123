"""Fights: their commands, log and aftermath."""
