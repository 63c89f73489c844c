"""Private. One or more wells played together, and how their results rank."""
