"""What a host does to a store from outside a server."""
