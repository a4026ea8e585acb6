"""A process of clients. It is built to be cheap: callbacks on sockets, and no task for each."""
