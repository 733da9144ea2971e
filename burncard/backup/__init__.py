"""One file that holds every club of a server, and that either database can load."""
