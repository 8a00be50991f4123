"""What spectators read: replays, recaps, transcripts, downloads, previews and the ladder."""
