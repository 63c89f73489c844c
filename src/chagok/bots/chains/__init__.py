"""Private. The Chains bot."""
