"""Private. The sounds and the music, made from numbers, and when each is played."""
