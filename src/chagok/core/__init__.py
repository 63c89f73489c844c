"""Private. What both games share: ticks, inputs, auto-shift, random numbers, checked data."""
