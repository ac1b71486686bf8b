"""Who meets whom: a module for each system, and the matching that they share."""
