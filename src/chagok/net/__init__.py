"""Online play: the messages, and what each end does with them. Hosts bring the sockets."""
