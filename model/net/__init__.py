"""The network's messages, and the rules of a hosted room. There are no sockets here."""
