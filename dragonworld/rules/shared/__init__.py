"""What Rage, DBU, Martial Styles and Power Ratio have in common: turns, sides, timers and a referee."""
