"""Private. Settings, scores and replays on disk."""
