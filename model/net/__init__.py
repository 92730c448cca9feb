"""What a host and his guests say to each other, and who sits where. No sockets."""
