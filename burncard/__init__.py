"""Wires the apps into a site: settings, routes, the server, the workers and the command line."""
