"""Bad messages from every role, sent to a server of our own on loopback."""
