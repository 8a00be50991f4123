"""The attack pipeline: offer, plan, roll, resolve. It names no technique."""
