"""The matchup lab: bots fight two sides many times over, and it reports how that went."""
