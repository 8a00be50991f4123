"""What keeps the site running: private Postgres, the live stream, background jobs and backups."""
