"""Characters: their ranks, technique slots, belongings and ledger."""
