"""Private. Games as recorded inputs: the file format, recording and playback."""
