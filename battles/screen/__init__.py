"""The parts of the fight page that change with every move. They are rendered with Jinja, and cached."""
