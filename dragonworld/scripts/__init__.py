"""Fight scripts: fights written down as YAML, run on the same engine as the site, with no database."""
