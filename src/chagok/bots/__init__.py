"""Private. Players that are programs. They see what a person sees, and press the same keys."""
