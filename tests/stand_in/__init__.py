"""A stand-in for D-Wave's Solver API, on loopback, built on D-Wave's own Python packages."""
