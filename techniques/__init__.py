"""The catalogue, the builder, and the submissions that GMs give verdicts on."""
