"""Private. The files of the browser version: its runtime, our Python, and the page."""
