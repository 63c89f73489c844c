"""Private. Scenes as pictures, for any host that can draw a shape and a line of text."""
